import type { Role } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { EndField } from '../navigation/end-field.js';
import { ROLE_NAMES } from '../session/abilities.js';
import { useWrite } from '../session/use-write.js';
import { DAY } from '../text/format.js';
import { Code } from '../ui/code.js';
import { FormDialog } from '../ui/dialog.js';
import { Choice, TextField } from '../ui/fields.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { Notice } from '../ui/tone.js';

const ROLES: { role: Role; may: string }[] = [
  { role: 'producer', may: 'Publishes messages, and nothing else. For a conversion service.' },
  {
    role: 'provisioner',
    may: 'Creates and renames accounts, and makes links, through which it can act as any customer.',
  },
  { role: 'auditor', may: 'Reads everything but secrets and keys.' },
  { role: 'support', may: 'Reads as an auditor does, and can test, retry, cancel, resend, recover and pause.' },
  { role: 'account', may: 'Manages one customer’s webhooks.' },
  { role: 'admin', may: 'Does everything.' },
];

const LIFETIMES = [
  { label: 'In 24 hours', ms: DAY },
  { label: 'In 30 days', ms: 30 * DAY },
  { label: 'In 90 days', ms: 90 * DAY },
  { label: 'In 1 year', ms: 365 * DAY },
];

export function NewKeyDialog({ onCreated, onClose }: { onCreated: () => void; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('producer');
  const [account, setAccount] = useState('');
  const [expiresAt, setExpiresAt] = useState<string>();
  const showOutcome = useShowOutcome();
  const write = useWrite(
    (client) =>
      client.createApiKey({
        role,
        name: name.trim() || undefined,
        account_id: role === 'account' ? account.trim() : undefined,
        expires_at: expiresAt,
      }),
    ({ key }) => {
      onCreated();
      onClose();
      showOutcome({
        title: 'Copy the new key',
        body: (
          <>
            <Notice tone="warn">It is shown only this once. If it is lost, revoke it and create another.</Notice>
            <Code text={key} what="the key" />
          </>
        ),
      });
    },
  );

  return (
    <FormDialog title="Create an API key" submit="Create key" write={write} onSubmit={write.mutate} onClose={onClose}>
      <TextField label="Name" hint="Who or what will use it." field="name" value={name} onChange={setName} />
      <fieldset>
        <legend>Role</legend>
        <div className="choices">
          {ROLES.map((option) => (
            <Choice
              key={option.role}
              type="radio"
              name="role"
              label={ROLE_NAMES[option.role]}
              hint={option.may}
              checked={role === option.role}
              onChange={() => setRole(option.role)}
            />
          ))}
        </div>
      </fieldset>
      {role === 'account' && (
        <TextField label="Account ID" required field="account_id" value={account} onChange={setAccount} />
      )}
      <EndField label="Expires" never="Never" spans={LIFETIMES} field="expires_at" onChange={setExpiresAt} />
    </FormDialog>
  );
}

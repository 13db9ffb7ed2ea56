import { useState, type ReactNode } from 'react';
import { useWrite } from '../session/use-write.js';
import { Code } from '../ui/code.js';
import { FormDialog } from '../ui/dialog.js';
import { Choice, SelectField, TextField } from '../ui/fields.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { Time } from '../ui/time.js';

const LIFETIMES = [
  { value: '900', label: '15 minutes' },
  { value: '3600', label: '1 hour' },
  { value: '86400', label: '24 hours' },
];

export function DashboardLinkDialog({ account, onClose }: { account: string; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [seconds, setSeconds] = useState('3600');
  const [readOnly, setReadOnly] = useState(false);
  const showOutcome = useShowOutcome();
  const write = useWrite(
    (client) =>
      client.createDashboardLink(account, {
        name: name.trim() || undefined,
        expires_in_seconds: Number(seconds),
        access: readOnly ? 'read' : undefined,
      }),
    ({ url, expires_at }) => {
      onClose();
      showOutcome({
        title: 'Copy the dashboard link',
        body: (
          <>
            <p>
              Until <Time at={expires_at} />, anyone who has it can{' '}
              {readOnly
                ? 'read this account’s deliveries and their payloads, without the links in them'
                : 'read this account’s secret and change its endpoints'}
              .
            </p>
            <Code text={url} what="the link" />
          </>
        ),
      });
    },
  );

  return (
    <FormDialog
      title="Create a dashboard link"
      submit="Create link"
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p className="muted">It signs a customer in to this account, and to no other.</p>
      <TextField
        label="Who it is for (optional)"
        hint="The event log shows it beside what they do."
        field="name"
        value={name}
        onChange={setName}
      />
      <SelectField label="Works for" options={LIFETIMES} value={seconds} onChange={setSeconds} />
      <Choice
        label="Read-only"
        hint="It changes nothing, and sees no secret and no full URL."
        checked={readOnly}
        onChange={setReadOnly}
      />
    </FormDialog>
  );
}

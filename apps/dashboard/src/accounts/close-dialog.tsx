import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';
import { TextField } from '../ui/fields.js';
import { Notice } from '../ui/tone.js';
import { NAMES_STAY } from './account-notices.js';

export function CloseAccountDialog({ account, onClose }: { account: Account; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <ActionDialog
      title={`Close ${account.name ?? account.id}?`}
      submit="Close account"
      dismiss="Keep it"
      danger
      idle={typed.trim() !== account.id}
      act={(client) => client.closeAccount(account.id)}
      done="Account closed."
      onClose={onClose}
    >
      <Notice tone="bad" title="This cannot be undone">
        To stop webhooks for a while, pause the account.
      </Notice>
      <ul className="bulleted">
        <li>Deliveries that are still due are cancelled, and later messages are skipped.</li>
        <li>Its keys and dashboard links stop working.</li>
        <li>Its payloads, URLs, headers, secrets and saved names are erased.</li>
        <li>Its events and statistics stay. {account.names_in_history && NAMES_STAY}</li>
      </ul>
      <TextField label={`Type ${account.id} to confirm`} autoCapitalize="off" value={typed} onChange={setTyped} />
    </ActionDialog>
  );
}

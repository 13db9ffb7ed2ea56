import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { paths } from '../navigation/paths.js';
import { isStale } from '../session/stale.js';
import { useWrite } from '../session/use-write.js';
import { FormDialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';

export function AddAccountDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [id, setId] = useState('');
  const [name, setName] = useState('');
  const write = useWrite(
    (client) => client.createAccount(id.trim(), { name: name.trim() || undefined }),
    (account) => void navigate(paths.settings(account.id)),
  );
  const [tried, setTried] = useState('');
  const exists = isStale(write.error);
  return (
    <FormDialog
      title="Add an account"
      submit="Add account"
      write={exists ? { ...write, error: null } : write}
      onSubmit={() => {
        setTried(id.trim());
        write.mutate();
      }}
      onClose={onClose}
    >
      <TextField
        label="Account ID"
        required
        placeholder="acct_42"
        hint="The ID that pdfRelay gives this customer in its messages."
        field="account_id"
        error={exists ? 'An account with this ID exists already. Nothing was changed.' : undefined}
        value={id}
        onChange={setId}
      />
      {exists && <Link to={paths.overview(tried)}>Open {tried}</Link>}
      <TextField label="Name (optional)" field="name" value={name} onChange={setName} />
    </FormDialog>
  );
}

import type { ApiKey } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { useFilters } from '../navigation/use-filters.js';
import { may, ROLE_NAMES } from '../session/abilities.js';
import { useRead } from '../session/requests.js';
import { useSession } from '../session/session.js';
import { useWrite } from '../session/use-write.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { useToast } from '../ui/toast.js';
import { Badge, Notice } from '../ui/tone.js';
import { NewKeyDialog } from './new-key-dialog.js';

const COLUMNS: Column<ApiKey>[] = [
  {
    header: 'Key',
    narrow: 'title',
    cell: ({ id, name }) => (
      <>
        <strong>
          <Clipped text={name ?? 'Unnamed'} />
        </strong>
        <Clipped text={id} code muted />
      </>
    ),
  },
  {
    header: 'Role',
    width: 100,
    cell: ({ role }) => <Badge label={ROLE_NAMES[role]} tone={role === 'admin' ? 'info' : 'plain'} />,
  },
  { header: 'Account', width: 130, cell: ({ account_id }) => account_id && <Clipped text={account_id} code /> },
  { header: 'Created', width: 170, narrow: 'labelled', cell: ({ created_at }) => <Time at={created_at} /> },
  {
    header: 'Expires',
    width: 170,
    narrow: 'labelled',
    cell: ({ expires_at }) => (expires_at ? <Time at={expires_at} /> : <span className="muted">Never</span>),
  },
];

export function KeysPage(): ReactNode {
  const cursor = useFilters().get('cursor');
  const keys = useRead(['keys', cursor], (client) => client.listApiKeys({ cursor, limit: PAGE_SIZE }));
  const [dialog, setDialog] = useState<ApiKey | 'new' | null>(null);
  const close = (): void => setDialog(null);

  const revoke: Column<ApiKey> = {
    header: 'Actions',
    unseenHeader: true,
    width: 104,
    end: true,
    narrow: 'line',
    cell: (key) => (
      <Button compact aria-label={`Revoke ${key.name ?? key.id}`} onClick={() => setDialog(key)}>
        Revoke
      </Button>
    ),
  };
  const empty = (
    <Empty icon="key" title="No keys yet">
      Create one for each conversion service and each person, so that the event log says who did what.
    </Empty>
  );

  return (
    <Page
      title="API keys"
      description="Keys and dashboard links that work now. The key in ADMIN_API_KEY is changed in the server’s settings."
      actions={
        <Button look="primary" icon="plus" onClick={() => setDialog('new')}>
          Create key
        </Button>
      }
    >
      <Paged query={keys} empty={empty}>
        {(rows) => <Table label="API keys" columns={[...COLUMNS, revoke]} rows={rows} rowKey={({ id }) => id} />}
      </Paged>
      {dialog === 'new' ? <NewKeyDialog onClose={close} /> : dialog && <RevokeDialog apiKey={dialog} onClose={close} />}
    </Page>
  );
}

function RevokeDialog({ apiKey, onClose }: { apiKey: ApiKey; onClose: () => void }): ReactNode {
  const toast = useToast();
  const own = useSession().me.id === apiKey.id;
  const write = useWrite(
    (client) => client.revokeApiKey(apiKey.id),
    () => {
      toast('Key revoked.');
      onClose();
    },
  );
  return (
    <FormDialog
      title="Revoke this key?"
      submit="Revoke key"
      danger
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        <strong>{apiKey.name ?? apiKey.id}</strong> stops working within 5 seconds. This cannot be undone.
      </p>
      {apiKey.expires_at === null && may(apiKey.role, 'configure') && (
        <Notice tone="warn">
          Dashboard links made with this key stop working too, and whoever is using one is signed out.
        </Notice>
      )}
      {own && <Notice tone="warn">You are signed in with this key, so you will be signed out.</Notice>}
    </FormDialog>
  );
}

import type { ApiKey } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { FilterSegments } from '../navigation/filter-controls.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { serverSetting } from '../navigation/service-address.js';
import { useFilters } from '../navigation/use-filters.js';
import { ROLE_NAMES } from '../session/abilities.js';
import { useLive } from '../session/requests.js';
import { serverNow } from '../session/server-clock.js';
import { Button } from '../ui/button.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { actionColumn, Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { Badge } from '../ui/tone.js';
import { NewKeyDialog } from './new-key-dialog.js';
import { RevokeDialog } from './revoke-dialog.js';

const KINDS = [
  { value: 'key', label: 'Keys' },
  { value: 'link', label: 'Dashboard links' },
  ...(serverSetting('staff-sign-in') ? [{ value: 'session', label: 'Staff sessions' }] : []),
];

const COLUMNS: Column<ApiKey>[] = [
  {
    header: 'Name',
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
    width: 116,
    cell: ({ role, access }) => (
      <Badge label={access === 'read' ? 'Read-only' : ROLE_NAMES[role]} tone={role === 'admin' ? 'info' : 'plain'} />
    ),
  },
  { header: 'Account', width: 130, cell: ({ account_id }) => account_id && <Clipped text={account_id} code /> },
  { header: 'Created', width: 150, narrow: 'labelled', cell: ({ created_at }) => <Time at={created_at} toMinute /> },
  {
    header: 'Last used',
    width: 150,
    narrow: 'labelled',
    cell: ({ last_used_at }) =>
      last_used_at ? <Time at={last_used_at} toMinute /> : <span className="muted">Not seen</span>,
  },
  {
    header: 'Expires',
    width: 150,
    narrow: 'labelled',
    cell: ({ expires_at }) => <Expiry at={expires_at} />,
  },
];

function Expiry({ at }: { at: string | null }): ReactNode {
  if (at === null) return <span className="muted">Never</span>;
  return (
    <span className="row">
      {hasPassed(at) && <Badge tone="warn" label="Expired" />}
      <Time at={at} toMinute />
    </span>
  );
}

function hasPassed(time: string): boolean {
  return Date.parse(time) <= serverNow();
}

export function KeysPage(): ReactNode {
  const filters = useFilters();
  const kind = filters.oneOf('kind', ['link', 'session']) ?? 'key';
  const cursor = filters.get('cursor');
  const keys = useLive(['keys', kind, cursor], (client) => client.listApiKeys({ kind, cursor, limit: PAGE_SIZE }));
  const [dialog, setDialog] = useState<ApiKey | 'new' | null>(null);
  const close = (): void => setDialog(null);

  const revoke = actionColumn<ApiKey>('text', (key) => (
    <Button compact aria-label={`Revoke ${key.name ?? key.id}`} onClick={() => setDialog(key)}>
      Revoke
    </Button>
  ));
  const columns = COLUMNS.filter(({ header }) => kind !== 'session' || header !== 'Account');
  const empty =
    kind === 'session' ? (
      <Empty icon="key" title="Nobody is signed in with the company’s account">
        A session lasts eight hours.
      </Empty>
    ) : kind === 'link' ? (
      <Empty icon="link" title="No dashboard link works now">
        Create one in an account’s settings.
      </Empty>
    ) : (
      <Empty icon="key" title="No keys yet">
        Create one for each conversion service and each person, so that the event log says who did what.
      </Empty>
    );

  return (
    <Page
      title="API keys"
      description="An expired key stays listed until it is revoked. The key in ADMIN_API_KEY is changed in the server’s settings."
      actions={
        <Button look="primary" icon="plus" onClick={() => setDialog('new')}>
          Create key
        </Button>
      }
    >
      <FilterSegments name="kind" label="Kind" value={kind} options={KINDS} />
      <Paged query={keys} empty={empty}>
        {(rows) => (
          <div className="wrapped-times">
            <Table label="API keys" columns={[...columns, revoke]} rows={rows} rowKey={({ id }) => id} />
          </div>
        )}
      </Paged>
      {dialog === 'new' ? (
        <NewKeyDialog onCreated={() => (kind !== 'key' || cursor) && filters.clear()} onClose={close} />
      ) : (
        dialog && <RevokeDialog apiKey={dialog} onClose={close} />
      )}
    </Page>
  );
}

import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { useFilters } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { SearchBox } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { AddAccountDialog } from './add-account-dialog.js';

const COLUMNS: Column<Account>[] = [
  {
    header: 'Account',
    narrow: 'title',
    cell: ({ id, name }) => (
      <Link className="clip" to={paths.overview(id)}>
        <strong>{name ?? id}</strong>
      </Link>
    ),
  },
  { header: 'ID', cell: ({ id }) => <Clipped text={id} code /> },
  { header: 'Created', width: 220, end: true, cell: ({ created_at }) => <Time at={created_at} /> },
];

export function AccountsPage(): ReactNode {
  const filters = useFilters();
  const [adding, setAdding] = useState(false);
  const administers = useMay('administer');
  const query = { q: filters.get('q'), cursor: filters.get('cursor'), limit: PAGE_SIZE };
  const accounts = useRead(['accounts', query], (client) => client.listAccounts(query), { refreshMs: LIVE_MS });

  const empty = query.q ? (
    <Empty icon="search" title="No account matches" action={<Button onClick={filters.clear}>Show all accounts</Button>}>
      Search for any part of an account’s ID or name.
    </Empty>
  ) : (
    <Empty icon="accounts" title="No accounts yet">
      An account appears with its first message. An admin can also add one now, to set up its endpoints first.
    </Empty>
  );

  return (
    <Page
      title="Accounts"
      description="Pick a customer to see their deliveries and settings."
      actions={
        administers && (
          <Button look="primary" icon="plus" onClick={() => setAdding(true)}>
            Add account
          </Button>
        )
      }
    >
      <div className="filters">
        <SearchBox label="Search by account ID or name" value={query.q ?? ''} onSearch={(q) => filters.set({ q })} />
      </div>
      <Paged query={accounts} empty={empty}>
        {(rows) => <Table label="Accounts" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} linked />}
      </Paged>
      {adding && <AddAccountDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

import { useState, type ReactNode } from 'react';
import { FilterSearch } from '../navigation/filter-controls.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { useFilters } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { AccountTable } from './account-table.js';
import { AddAccountDialog } from './add-account-dialog.js';

export function AccountsPage(): ReactNode {
  const filters = useFilters();
  const [adding, setAdding] = useState(false);
  const administers = useMay('administer');
  const query = { q: filters.get('q'), cursor: filters.get('cursor'), limit: PAGE_SIZE };
  const accounts = useLive(['accounts', query], (client) => client.listAccounts(query));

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
        <FilterSearch name="q" label="Search by account ID or name" />
      </div>
      <Paged query={accounts} empty={empty}>
        {(rows) => <AccountTable rows={rows} />}
      </Paged>
      {adding && <AddAccountDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

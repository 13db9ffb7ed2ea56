import type { ReactNode } from 'react';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { useFilters } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { Button } from '../ui/button.js';
import { SearchBox } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { RejectedTable } from './rejected-table.js';

export function RejectedPage(): ReactNode {
  const filters = useFilters();
  const query = {
    account_id: filters.get('account'),
    job_id: filters.get('job'),
    batch_id: filters.get('batch'),
    cursor: filters.get('cursor'),
    limit: PAGE_SIZE,
  };
  const rejected = useRead(['rejected', query], (client) => client.listRejectedMessages(query), { refreshMs: LIVE_MS });

  const empty =
    (query.account_id ?? query.job_id ?? query.batch_id) ? (
      <Empty
        icon="search"
        title="No rejected message matches"
        action={<Button onClick={filters.clear}>Clear filters</Button>}
      >
        A record that is not JSON has no account or job to be found by.
      </Empty>
    ) : (
      <Empty icon="check" title="Nothing has been rejected">
        There is nothing to do. An invalid Kafka record would be kept here, with its cause.
      </Empty>
    );

  return (
    <Page
      title="Rejected messages"
      description="Kafka records that were invalid. Nothing is sent until their producer corrects them and publishes again."
    >
      <div className="filters">
        <SearchBox label="Account ID" value={query.account_id ?? ''} onSearch={(account) => filters.set({ account })} />
        <SearchBox label="Job ID" value={query.job_id ?? ''} onSearch={(job) => filters.set({ job })} />
        <SearchBox label="Batch ID" value={query.batch_id ?? ''} onSearch={(batch) => filters.set({ batch })} />
      </div>
      <Paged query={rejected} empty={empty}>
        {(rows) => <RejectedTable rows={rows} />}
      </Paged>
    </Page>
  );
}

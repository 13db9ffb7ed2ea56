import type { Batch } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { FilterSearch, FilterSelect } from '../navigation/filter-controls.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { RANGE_NAMES, RANGES, startOf } from '../navigation/period.js';
import { useFilters } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { formatCount } from '../text/format.js';
import { Button } from '../ui/button.js';
import { fieldError } from '../ui/field-errors.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { actionColumn, Subject, Table, type Column } from '../ui/table.js';
import { Age, Time } from '../ui/time.js';
import { CompleteDialog } from './complete-dialog.js';

const AGE_OPTIONS = [
  { value: 'any', label: 'All open batches' },
  ...RANGE_NAMES.map((value) => ({ value, label: `Open over ${RANGES[value].short}` })),
];

const COLUMNS: Column<Batch>[] = [
  {
    header: 'Batch',
    narrow: 'title',
    cell: ({ account_id, batch_id }) => (
      <Subject to={paths.messages(account_id, { q: batch_id })} ids={account_id}>
        {batch_id}
      </Subject>
    ),
  },
  {
    header: 'Items',
    width: 190,
    narrow: 'labelled',
    cell: ({ total_items, batch_size, failed_items }) => (
      <span>
        {formatCount(total_items)} of {batch_size === null ? 'unknown' : formatCount(batch_size)}
        {failed_items > 0 && <span className="muted">, {formatCount(failed_items)} failed</span>}
      </span>
    ),
  },
  { header: 'Open for', width: 130, narrow: 'labelled', cell: ({ created_at }) => <Age since={created_at} /> },
  { header: 'Last item', width: 180, narrow: 'labelled', cell: ({ updated_at }) => <Time at={updated_at} /> },
];

export function BatchesPage(): ReactNode {
  const filters = useFilters();
  const administers = useMay('administer');
  const [completing, setCompleting] = useState<Batch | null>(null);
  const age = filters.oneOf('age', ['any', ...RANGE_NAMES]) ?? '1h';
  const query = { account_id: filters.get('account'), cursor: filters.get('cursor'), limit: PAGE_SIZE };
  const batches = useLive(['batches', age, query], (client) =>
    client.listBatches({ ...query, status: 'open', until: age === 'any' ? undefined : startOf(age) }),
  );

  const complete = actionColumn<Batch>('text', (batch) => (
    <Button compact aria-label={`Complete ${batch.batch_id}`} onClick={() => setCompleting(batch)}>
      Complete
    </Button>
  ));

  const empty = (
    <Empty
      icon="check"
      title={age === 'any' ? 'No batch is open' : `No batch has been open for over ${RANGES[age].short}`}
    >
      A batch is open from its first item until its batch.completed is recorded.
    </Empty>
  );

  return (
    <Page
      title="Stuck batches"
      description="Batches that still wait for items, oldest first. Their customers have had no batch.completed."
    >
      <div className="filters">
        <FilterSearch name="account" label="Account ID" error={fieldError(batches.error, 'account_id')} />
        <FilterSelect name="age" label="Age" value={age} options={AGE_OPTIONS} />
      </div>
      <Paged query={batches} empty={empty} ranked>
        {(rows) => (
          <Table
            label="Batches"
            columns={administers ? [...COLUMNS, complete] : COLUMNS}
            rows={rows}
            rowKey={({ account_id, batch_id }) => `${account_id} ${batch_id}`}
            linked
          />
        )}
      </Paged>
      {completing && <CompleteDialog batch={completing} onClose={() => setCompleting(null)} />}
    </Page>
  );
}

import { useState, type ReactNode } from 'react';
import { ArchiveNote } from '../archive/archive-note.js';
import { FilterSearch, FilterSegments, NoMatch } from '../navigation/filter-controls.js';
import { useRememberedList } from '../navigation/last-list.js';
import { areMomentsWhole } from '../navigation/moment-field.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { PeriodFilter } from '../navigation/period-filter.js';
import { readPeriod, resolvePeriod } from '../navigation/period.js';
import { useFilters } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { fieldError } from '../ui/field-errors.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { DismissAllDialog, RedriveAllDialog } from './bulk-dialogs.js';
import { RECORD_LOOKS, RejectedTable } from './rejected-table.js';

const STATUSES = ['open', 'redriven', 'dismissed'] as const;

const STATUS_OPTIONS = [
  ...STATUSES.map((value) => ({ value, label: RECORD_LOOKS[value].label })),
  { value: 'all', label: 'All' },
];

export function RejectedPage(): ReactNode {
  const filters = useFilters();
  useRememberedList(paths.rejected());
  const [dialog, setDialog] = useState<'redrive' | 'dismiss' | null>(null);
  const close = (): void => setDialog(null);
  const status = filters.oneOf('status', [...STATUSES, 'all']) ?? 'open';
  const period = readPeriod(filters);
  const chosen = {
    account_id: filters.get('account'),
    job_id: filters.get('job'),
    batch_id: filters.get('batch'),
    topic: filters.get('topic'),
  };
  const query = {
    ...chosen,
    status: status === 'all' ? undefined : status,
    cursor: filters.get('cursor'),
    limit: PAGE_SIZE,
  };
  const rejected = useLive(['rejected', query, period], (client) =>
    client.listRejectedMessages({ ...query, ...resolvePeriod(period), raw: false }),
  );
  const acts = useMay('administer') && status === 'open';

  const empty = Object.values({ ...chosen, ...period }).some(Boolean) ? (
    <NoMatch what="rejected message">
      Try another status or fewer filters. A record that is not JSON has no account or job to be found by.
    </NoMatch>
  ) : (
    <Empty icon="check" title={status === 'all' ? 'Nothing has been rejected' : `No rejected message is ${status}`}>
      An invalid Kafka record is kept here with its cause, and stays open until an admin redrives or dismisses it.
    </Empty>
  );

  return (
    <Page
      title="Rejected messages"
      description="Kafka records that were invalid, so that nothing was sent for them."
      actions={
        acts && (
          <>
            <Button icon="ban" onClick={() => areMomentsWhole() && setDialog('dismiss')}>
              Dismiss all
            </Button>
            <Button icon="retry" onClick={() => areMomentsWhole() && setDialog('redrive')}>
              Redrive all
            </Button>
          </>
        )
      }
    >
      <FilterSegments name="status" label="Status" value={status} options={STATUS_OPTIONS} />
      <div className="filters many">
        <FilterSearch name="account" label="Account ID" error={fieldError(rejected.error, 'account_id')} />
        <FilterSearch name="job" label="Job ID" error={fieldError(rejected.error, 'job_id')} />
        <FilterSearch name="batch" label="Batch ID" error={fieldError(rejected.error, 'batch_id')} />
        <FilterSearch name="topic" label="Topic" error={fieldError(rejected.error, 'topic')} />
        <PeriodFilter />
      </div>
      <Paged query={rejected} empty={empty}>
        {(rows) => <RejectedTable rows={rows} />}
      </Paged>
      {status !== 'open' && <ArchiveNote what="closed records" />}
      {dialog === 'redrive' && <RedriveAllDialog chosen={chosen} period={period} onClose={close} />}
      {dialog === 'dismiss' && <DismissAllDialog chosen={chosen} period={period} onClose={close} />}
    </Page>
  );
}

import { ATTEMPT_ERRORS, type FailingDestination } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { ERROR_OPTIONS, shortResult } from '../deliveries/causes.js';
import { FilterChip, FilterSearch, NoMatch } from '../navigation/filter-controls.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { useFilters } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { formatCount, shortUrl } from '../text/format.js';
import { Button } from '../ui/button.js';
import { Select } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Age } from '../ui/time.js';
import { Badge } from '../ui/tone.js';
import { undeliveredList } from '../undelivered/use-undelivered.js';
import { NoneFailing } from './none-failing.js';
import { NOT_AN_ORIGIN, originOf } from './origin.js';
import { RetryAcrossDialog } from './retry-across-dialog.js';

/** The server stops counting here. */
const MOST_WAITING_COUNTED = 10_000;

const COLUMNS: Column<FailingDestination>[] = [
  {
    header: 'Account',
    narrow: 'title',
    cell: ({ account_id }) => (
      <Link className="clip" to={paths.overview(account_id)} title={account_id}>
        <strong>{account_id}</strong>
      </Link>
    ),
  },
  {
    header: 'Destination',
    narrow: 'line',
    cell: ({ origin, endpoint_id }) => (
      <>
        <Clipped text={shortUrl(origin)} />
        <span className="clip muted small">{endpoint_id === null ? 'URLs that came with a job' : 'An endpoint'}</span>
      </>
    ),
  },
  {
    header: 'Cause',
    width: 110,
    narrow: 'aside',
    cell: ({ last_status_code, last_error, last_error_message }) => (
      <span title={last_error_message}>
        <Badge tone="bad" label={shortResult(last_status_code, last_error) ?? 'Error'} />
      </span>
    ),
  },
  {
    header: 'Waiting',
    width: 90,
    end: true,
    narrow: 'labelled',
    cell: ({ account_id, waiting, ...destination }) => (
      <Link to={undeliveredList(account_id, destination)}>
        {formatCount(waiting) + (waiting >= MOST_WAITING_COUNTED ? '+' : '')}
      </Link>
    ),
  },
  {
    header: 'Failing for',
    width: 140,
    end: true,
    narrow: 'labelled',
    cell: ({ failing_since }) => <Age since={failing_since} />,
  },
];

export function FailingPage(): ReactNode {
  const filters = useFilters();
  const administers = useMay('administer');
  const [retrying, setRetrying] = useState(false);
  const typed = filters.get('origin');
  const origin = typed && (originOf(typed) ?? typed);
  const error = filters.oneOf('error', ATTEMPT_ERRORS);
  const status_code = Number(filters.get('status')) || undefined;
  // Typed with no scheme, it may be either.
  const place =
    typed && !typed.includes('://') && origin?.startsWith('https://') ? { host: shortUrl(origin) } : { origin };
  const query = { ...place, error, status_code, cursor: filters.get('cursor'), limit: PAGE_SIZE };
  const failing = useLive(['all-failing', query], (client) => client.listAllFailingDestinations(query));

  const empty =
    (origin ?? error ?? status_code) ? (
      <NoMatch what="failing destination">
        It may have recovered. A search needs the whole host name, and the port if it has one.
      </NoMatch>
    ) : (
      <NoneFailing />
    );

  return (
    <Page
      title="Failing destinations"
      description="Those whose last attempt failed, the most waiting first."
      actions={
        administers && (
          <Button icon="retry" onClick={() => setRetrying(true)}>
            Retry across accounts
          </Button>
        )
      }
    >
      <div className="filters">
        <FilterSearch
          name="origin"
          label="Origin, host or URL"
          error={typed && !originOf(typed) ? NOT_AN_ORIGIN : undefined}
        />
        <Select
          label="Cause"
          value={error ?? ''}
          options={ERROR_OPTIONS}
          onChange={(error) => filters.set({ error, status: null })}
        />
        {status_code && <FilterChip name="status" label={`HTTP ${status_code}`} />}
      </div>
      <Paged query={failing} empty={empty} ranked>
        {(rows) => (
          <Table
            label="Failing destinations"
            columns={COLUMNS}
            rows={rows}
            rowKey={({ account_id, endpoint_id, origin }) => endpoint_id ?? `${account_id} ${origin}`}
            linked
          />
        )}
      </Paged>
      {retrying && (
        <RetryAcrossDialog
          scope={{ origin: origin && (failing.data?.data[0]?.origin ?? origin), error, status_code }}
          onClose={() => setRetrying(false)}
        />
      )}
    </Page>
  );
}

import { EVENT_TYPES, type Delivery, type Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { MessageTable } from '../messages/message-table.js';
import { SearchFilters } from '../messages/search-filters.js';
import { byJobOrBatch } from '../messages/search.js';
import { useRememberedList } from '../navigation/last-list.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { readPeriod, resolvePeriod } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { shortUrl } from '../text/format.js';
import { Button, IconButton } from '../ui/button.js';
import { Segments, Select, type Option } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Refusal } from '../ui/states.js';
import type { Column } from '../ui/table.js';
import { Dot } from '../ui/tone.js';
import { RetryDialog, RetryFailedDialog } from './delivery-dialogs.js';
import { DeliveryTable } from './delivery-table.js';
import { endpointObstacle } from './obstacle.js';
import { STATUS_LOOKS, STATUSES } from './status.js';

const STATUS_OPTIONS = [
  { value: '', label: 'All' },
  ...STATUSES.map((value) => ({ value, label: STATUS_LOOKS[value].label })),
];

export function DeliveriesPage(): ReactNode {
  const account = usePathId('account');
  const filters = useFilters();
  useRememberedList(paths.deliveries(account));
  const resends = useMay('resend');
  const [retrying, setRetrying] = useState<Delivery | 'all' | null>(null);

  const q = filters.get('q');
  const period = readPeriod(filters);
  const chosen = {
    status: filters.oneOf('status', STATUSES),
    event: filters.oneOf('event', EVENT_TYPES),
    endpoint_id: filters.get('endpoint'),
  };
  const cursor = filters.get('cursor');
  const deliveries = useRead(
    ['deliveries', account, q, chosen, period, cursor],
    (client) =>
      byJobOrBatch(q, (id) =>
        client.listDeliveries(account, { ...id, ...chosen, ...resolvePeriod(period), cursor, limit: PAGE_SIZE }),
      ),
    { refreshMs: LIVE_MS },
  );
  const saved = useEndpoints(account).data;
  const endpoints = endpointOptions(saved, chosen.endpoint_id);
  const endpoint = endpoints.find(({ value }) => value === chosen.endpoint_id);
  const filtered = Object.values({ q, ...chosen, ...period }).some(Boolean);
  // A bulk retry cannot be held to one job or batch, and would do more than the page shows.
  const offersRetryAll = resends && q === undefined && (chosen.status ?? 'failed') === 'failed';

  const retryColumn: Column<Delivery> = {
    header: 'Actions',
    unseenHeader: true,
    width: 56,
    narrow: 'hidden',
    cell: (delivery) =>
      (delivery.status === 'failed' || delivery.status === 'retrying') &&
      endpointObstacle(delivery, saved) === null && (
        <IconButton
          icon="retry"
          label={`Retry ${delivery.job_id ?? delivery.batch_id}`}
          onClick={() => setRetrying(delivery)}
        />
      ),
  };

  return (
    <Page
      title="Deliveries"
      description="Every webhook sent to this account’s servers, newest first."
      actions={
        offersRetryAll && (
          <Button icon="retry" onClick={() => setRetrying('all')}>
            Retry all failed
          </Button>
        )
      }
    >
      <div className="row spread">
        <Segments
          label="Status"
          value={chosen.status ?? ''}
          options={STATUS_OPTIONS}
          onChange={(status) => filters.set({ status })}
        />
        {deliveries.isSuccess && (
          <span className="row muted small">
            <Dot tone="good" /> Updates by itself
          </span>
        )}
      </div>
      <SearchFilters account={account}>
        <Select
          label="Endpoint"
          value={chosen.endpoint_id ?? ''}
          options={endpoints}
          onChange={(id) => filters.set({ endpoint: id })}
        />
      </SearchFilters>
      {q !== undefined && <SkippedMatches account={account} q={q} />}
      <Paged
        query={deliveries}
        empty={
          filtered ? <NoMatch searching={q !== undefined} onClear={filters.clear} /> : <NoneYet account={account} />
        }
      >
        {(rows) => <DeliveryTable rows={rows} action={resends ? retryColumn : undefined} />}
      </Paged>
      {retrying === 'all' ? (
        <RetryFailedDialog
          account={account}
          event={chosen.event}
          endpoint={endpoint && { id: endpoint.value, label: endpoint.label }}
          period={period}
          onClose={() => setRetrying(null)}
        />
      ) : (
        retrying && <RetryDialog delivery={retrying} onClose={() => setRetrying(null)} />
      )}
    </Page>
  );
}

/** The chosen endpoint is always among them, also when it has been deleted. */
function endpointOptions(endpoints: Endpoint[] = [], chosen: string | undefined): Option<string>[] {
  const options = endpoints.map(({ id, url }) => ({ value: id, label: shortUrl(url) }));
  if (chosen !== undefined && !endpoints.some(({ id }) => id === chosen))
    options.push({ value: chosen, label: 'A deleted endpoint' });
  return [{ value: '', label: 'All endpoints' }, ...options];
}

/** A skipped message has no delivery, so without this a search for its job would find nothing. */
function SkippedMatches({ account, q }: { account: string; q: string }): ReactNode {
  const { data, error } = useRead(
    ['skipped', account, q],
    (client) => byJobOrBatch(q, (id) => client.listMessages(account, { ...id, status: 'skipped', limit: 5 })),
    { refreshMs: LIVE_MS },
  );
  if (!data?.data.length) return <Refusal error={error} />;
  return (
    <Card
      title="Skipped messages"
      description="These had nowhere to go when they arrived. Open one to send it to an endpoint."
      actions={data.next_cursor && <Link to={paths.messages(account, { q, status: 'skipped' })}>See all</Link>}
      flush
    >
      <MessageTable rows={data.data} />
    </Card>
  );
}

function NoMatch({ searching, onClear }: { searching: boolean; onClear: () => void }): ReactNode {
  return (
    <Empty icon="search" title="No delivery matches" action={<Button onClick={onClear}>Clear filters</Button>}>
      {searching
        ? 'A search needs the whole job or batch ID. A job that is still running, or whose message was skipped, has no delivery.'
        : 'Try a longer time, or fewer filters.'}
    </Empty>
  );
}

function NoneYet({ account }: { account: string }): ReactNode {
  return (
    <Empty
      icon="send"
      title="No deliveries yet"
      action={
        <Link className="button" to={paths.settings(account)}>
          Go to settings
        </Link>
      }
    >
      They appear here as jobs finish. To see one now, add an endpoint and send it a test.
    </Empty>
  );
}

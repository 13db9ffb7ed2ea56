import type { Delivery } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Navigate } from 'react-router';
import { AccountNotices } from '../accounts/account-notices.js';
import { useAccount, useEndpoints } from '../accounts/use-account.js';
import { ArchiveNote, MayBeArchived, useArchivedBefore } from '../archive/archive-note.js';
import { ArchivedMatches } from '../archive/archived-messages.js';
import { SearchFilters } from '../messages/search-filters.js';
import { byJobOrBatch, ownIdKind } from '../messages/search.js';
import { SendAgainDialog } from '../messages/send-again-dialog.js';
import { FilterChip, NoMatch } from '../navigation/filter-controls.js';
import { useRememberedList } from '../navigation/last-list.js';
import { areMomentsWhole } from '../navigation/moment-field.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { readPeriod, resolvePeriod } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { shortUrl } from '../text/format.js';
import { Button, ButtonLink, IconButton } from '../ui/button.js';
import { Segments, Select } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { actionColumn } from '../ui/table.js';
import { Dot } from '../ui/tone.js';
import { RecoverDialog } from '../undelivered/recover-dialog.js';
import { UNDELIVERED } from '../undelivered/use-undelivered.js';
import { DeliveryTable } from './delivery-table.js';
import { destinationOptions, destinationQuery } from './destination-filter.js';
import { endpointObstacle } from './obstacle.js';
import { RetryAllDialog } from './retry-all-dialog.js';
import { SkippedMatches } from './skipped-matches.js';
import { STATUS_LOOKS, STATUSES } from './status.js';

const STATUS_OPTIONS = [
  { value: '', label: 'All' },
  { value: UNDELIVERED, label: 'Undelivered' },
  ...STATUSES.map((value) => ({ value, label: STATUS_LOOKS[value].label })),
];

export function DeliveriesPage(): ReactNode {
  const account = usePathId('account');
  const q = useFilters().get('q') ?? '';
  return ownIdKind(q) === 'delivery' ? (
    <Navigate replace to={paths.delivery(account, q)} />
  ) : (
    <DeliveryList account={account} />
  );
}

function DeliveryList({ account }: { account: string }): ReactNode {
  const filters = useFilters();
  useRememberedList(paths.deliveries(account));
  const closed = Boolean(useAccount(account).data?.closed_at);
  const resends = useMay('resend') && !closed;
  const [retrying, setRetrying] = useState<Delivery | null>(null);
  const [bulk, setBulk] = useState<'failed' | 'retrying' | 'recover' | null>(null);

  const q = filters.get('q');
  const period = readPeriod(filters);
  const destination = filters.get('endpoint');
  const undelivered = filters.get('status') === UNDELIVERED ? ('true' as const) : undefined;
  const origin = undelivered && destination === undefined ? filters.get('origin') : undefined;
  const chosen = {
    undelivered,
    origin,
    status: filters.oneOf('status', STATUSES),
    event: filters.get('event'),
    ...destinationQuery(destination),
  };
  const cursor = filters.get('cursor');
  const deliveries = useLive(['deliveries', account, q, chosen, period, cursor], (client) =>
    byJobOrBatch(q, (id) =>
      client.listDeliveries(account, { ...id, ...chosen, ...resolvePeriod(period), cursor, limit: PAGE_SIZE }),
    ),
  );
  const saved = useEndpoints(account, LIVE_MS).data;
  const destinations = destinationOptions(saved, destination);
  const filtered = Object.values({ q, ...chosen, ...period }).some(Boolean);
  const endpoint = saved?.find(({ id }) => id === destination);
  // An action is offered only where it can be held to the filters, so that it does no more than the page shows.
  const { status } = chosen;
  const retries = q === undefined && (status === 'failed' || status === 'retrying');
  const recovers =
    !Object.values({ q, status, event: chosen.event, ...period }).some(Boolean) &&
    (destination === undefined || endpoint?.enabled);

  const retryColumn = actionColumn<Delivery>(
    'icon',
    (delivery) =>
      (delivery.status === 'failed' || delivery.status === 'retrying') &&
      endpointObstacle(delivery, saved) === null && (
        <IconButton
          icon="retry"
          label={`Send ${delivery.job_id ?? delivery.batch_id} again`}
          onClick={() => setRetrying(delivery)}
        />
      ),
  );

  return (
    <Page
      title="Deliveries"
      description="Every webhook sent to this account’s servers, newest first."
      actions={
        resends &&
        (retries || recovers) && (
          <Button icon="retry" onClick={() => areMomentsWhole() && setBulk(retries ? status : 'recover')}>
            {retries ? 'Send these again' : 'Recover'}
          </Button>
        )
      }
    >
      <AccountNotices account={account} endpoints={saved} />
      <div className="row spread">
        <Segments
          label="Status"
          value={undelivered ? UNDELIVERED : (status ?? '')}
          options={STATUS_OPTIONS}
          onChange={(status) => filters.set({ status, origin: null })}
        />
        {deliveries.isSuccess && (
          <span className="row muted small">
            <Dot tone="good" /> Updates by itself
          </span>
        )}
      </div>
      <SearchFilters account={account}>
        <Select
          label="Sent to"
          value={destination ?? ''}
          options={destinations}
          onChange={(id) => filters.set({ endpoint: id, origin: null })}
        />
        {origin && <FilterChip name="origin" label={shortUrl(origin)} />}
      </SearchFilters>
      {q !== undefined && <SkippedMatches account={account} q={q} />}
      <Paged
        query={deliveries}
        empty={filtered ? <NoneMatches searching={q !== undefined} /> : <NoneYet account={account} />}
      >
        {(rows) => <DeliveryTable rows={rows} action={resends ? retryColumn : undefined} />}
      </Paged>
      {q !== undefined && <ArchivedMatches account={account} q={q} status={chosen.status} />}
      <ArchiveNote what="deliveries" />
      {bulk === 'recover' && (
        <RecoverDialog account={account} endpoint={endpoint} origin={origin} onClose={() => setBulk(null)} />
      )}
      {(bulk === 'failed' || bulk === 'retrying') && (
        <RetryAllDialog
          account={account}
          filter={{ event: chosen.event, ...destinationQuery(destination), status: bulk }}
          destination={destinations.find(({ value }) => value === destination)?.label ?? 'Any destination'}
          period={period}
          onClose={() => setBulk(null)}
        />
      )}
      {retrying && (
        <SendAgainDialog
          account={account}
          messageId={retrying.message_id}
          delivery={retrying}
          onClose={() => setRetrying(null)}
        />
      )}
    </Page>
  );
}

function NoneMatches({ searching }: { searching: boolean }): ReactNode {
  const archivedBefore = useArchivedBefore();
  if (archivedBefore !== null) return <MayBeArchived before={archivedBefore} searching={searching} />;
  return (
    <NoMatch what="delivery">
      {searching
        ? 'A search needs the whole job or batch ID. A job that is still running, or whose message was skipped, has no delivery.'
        : 'Try a longer time, or fewer filters.'}
    </NoMatch>
  );
}

function NoneYet({ account }: { account: string }): ReactNode {
  return (
    <Empty
      icon="send"
      title={useArchivedBefore() ? 'No recent deliveries' : 'No deliveries yet'}
      action={<ButtonLink to={paths.settings(account)}>Go to settings</ButtonLink>}
    >
      They appear here as jobs finish. To see one now, add an endpoint and send it a test.
    </Empty>
  );
}

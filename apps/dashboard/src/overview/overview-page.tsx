import type { ReactNode } from 'react';
import { AccountNotices } from '../accounts/account-notices.js';
import { useAccount, useEndpoints } from '../accounts/use-account.js';
import { RangeFilter } from '../navigation/period-filter.js';
import { RANGE_NAMES, RANGES, startOf, type Range } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded, Refusal } from '../ui/states.js';
import { findUnanswered, UnansweredNotice } from '../undelivered/unanswered.js';
import { UndeliveredNotices } from '../undelivered/undelivered-notices.js';
import { useUndelivered } from '../undelivered/use-undelivered.js';
import { Attention } from './attention.js';
import { Chart, DELIVERY_BARS, describeZone, Legend } from './chart.js';
import { EndpointHealth } from './endpoint-health.js';
import { Figures } from './figures.js';
import { FirstSteps } from './first-steps.js';

/** A day, unless the account is so new that all it has would be one bar at the edge of the chart. */
function defaultRange(accountAgeMs: number): Range {
  return RANGE_NAMES.find((range) => range === '24h' || accountAgeMs < RANGES[range].ms) ?? '24h';
}

export function OverviewPage(): ReactNode {
  const account = usePathId('account');
  const filters = useFilters();
  const configures = useMay('configure');
  const { data: details, dataUpdatedAt } = useAccount(account);
  const range =
    filters.oneOf('range', RANGE_NAMES) ??
    defaultRange(details ? dataUpdatedAt - Date.parse(details.created_at) : Infinity);
  const paused = details?.paused === true;
  const endpoints = useEndpoints(account, LIVE_MS);
  const stats = useLive(['stats', account, range], (client) => client.getStats(account, { since: startOf(range) }), {
    keepLast: true,
    enabled: details !== undefined,
  });
  const undelivered = useUndelivered(account);
  const unanswered = undelivered.data ? findUnanswered(undelivered.data, undelivered.dataUpdatedAt) : [];
  const failing = useLive(['failing', account], async (client) => (await client.listFailingDestinations(account)).data);

  return (
    <Page
      title="Overview"
      description={`How webhooks have fared in the ${RANGES[range].words}.`}
      actions={<RangeFilter range={range} />}
    >
      {!undelivered.isPending && (
        <Loaded query={undelivered} framed>
          {({ data }) => (
            <UndeliveredNotices
              account={account}
              rows={data}
              failing={failing.data ?? []}
              endpoints={endpoints.data ?? []}
            />
          )}
        </Loaded>
      )}
      <UnansweredNotice rows={unanswered} endpoints={endpoints.data ?? []} />
      <AccountNotices account={account} endpoints={endpoints.data} />
      {configures && details?.closed_at === null && stats.data?.total === 0 && endpoints.data?.length === 0 && (
        <FirstSteps account={account} />
      )}
      <Loaded query={stats} framed>
        {(stats) => (
          <>
            <Figures stats={stats} range={range} />
            <Card
              title="Deliveries over time"
              description={describeZone(stats)}
              actions={stats.total > 0 && <Legend totals={stats} bars={DELIVERY_BARS} />}
            >
              {stats.total > 0 ? (
                <Chart stats={stats} bars={DELIVERY_BARS} />
              ) : (
                <Empty icon="chart" title={`No deliveries in the ${RANGES[range].words}`}>
                  Pick a longer period, or run a conversion.
                </Empty>
              )}
            </Card>
            {!failing.data && <Refusal error={failing.error} />}
            {failing.data && undelivered.data && (
              <Loaded query={endpoints} framed>
                {(endpoints) => {
                  const situation = {
                    account,
                    range,
                    stats,
                    endpoints,
                    failing: failing.data,
                    undelivered: undelivered.data.data,
                    unanswered,
                    paused,
                  };
                  if (details?.closed_at) return <Attention {...situation} />;
                  return (
                    <div className="columns">
                      <EndpointHealth {...situation} />
                      <Attention {...situation} />
                    </div>
                  );
                }}
              </Loaded>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { AccountNotices } from '../accounts/account-notices.js';
import { useAccount, useEndpoints } from '../accounts/use-account.js';
import { paths } from '../navigation/paths.js';
import { RANGE_NAMES, RANGE_OPTIONS, RANGES, startOf, type Range } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Segments } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { Attention } from './attention.js';
import { Chart, DELIVERY_BARS, describeZone, Legend } from './chart.js';
import { EndpointHealth } from './endpoint-health.js';
import { Figures } from './figures.js';
import { Outages } from './outages.js';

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
  const stats = useRead(['stats', account, range], (client) => client.getStats(account, { since: startOf(range) }), {
    refreshMs: LIVE_MS,
    keepLast: true,
    enabled: details !== undefined,
  });
  const failing = useRead(
    ['failing', account],
    // A job's own URL may never be used again, so no success would ever take it off the list.
    async (client) =>
      (await client.listFailingDestinations(account)).data.filter(
        ({ endpoint_id, waiting }) => endpoint_id !== null || waiting > 0,
      ),
    { refreshMs: LIVE_MS },
  );

  return (
    <Page
      title="Overview"
      description={`How webhooks have fared in the ${RANGES[range].words}.`}
      actions={
        <Segments
          label="Period"
          value={range}
          options={RANGE_OPTIONS}
          onChange={(value) => filters.set({ range: value })}
        />
      }
    >
      <AccountNotices account={account} endpoints={endpoints.data} />
      {configures && details?.closed_at === null && stats.data?.total === 0 && endpoints.data?.length === 0 && (
        <Notice
          tone="info"
          title="Set up your first webhook"
          action={
            <Link className="button primary" to={paths.settings(account)}>
              Add an endpoint
            </Link>
          }
        >
          Tell us where to send, and your server hears the moment a conversion finishes.
        </Notice>
      )}
      {!failing.isPending && (
        <Loaded query={failing} framed>
          {(list) => <Outages account={account} paused={paused} failing={list} endpoints={endpoints.data ?? []} />}
        </Loaded>
      )}
      <Loaded query={stats} framed>
        {(stats) => (
          <>
            {stats.attempts_counted_since && (
              <Notice tone="info">
                Attempts before <Time at={stats.attempts_counted_since} /> are still being counted, so the figures for
                attempts leave them out.
              </Notice>
            )}
            <Figures stats={stats} />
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
            {failing.data && (
              <Loaded query={endpoints} framed>
                {(endpoints) => {
                  const situation = { account, range, stats, endpoints, failing: failing.data, paused };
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

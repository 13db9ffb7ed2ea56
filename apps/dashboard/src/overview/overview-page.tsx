import type { Stats } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAccount, useEndpoints } from '../accounts/use-account.js';
import { STATUS_LOOKS, STATUSES } from '../deliveries/status.js';
import { paths } from '../navigation/paths.js';
import { RANGE_NAMES, RANGES, startOf, type Range } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { formatCount, formatLatency, formatRate } from '../text/format.js';
import { Segments } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { Dot, Notice } from '../ui/tone.js';
import { Attention } from './attention.js';
import { Chart, describeZone } from './chart.js';
import { EndpointHealth } from './endpoint-health.js';

const RANGE_OPTIONS = RANGE_NAMES.map((value) => ({ value, label: RANGES[value].short }));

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
  const endpoints = useEndpoints(account, LIVE_MS);
  const stats = useRead(['stats', account, range], (client) => client.getStats(account, { since: startOf(range) }), {
    refreshMs: LIVE_MS,
    keepLast: true,
    enabled: details !== undefined,
  });

  return (
    <Page
      title="Overview"
      description={`Deliveries created in the ${RANGES[range].words}.`}
      actions={
        <Segments
          label="Period"
          value={range}
          options={RANGE_OPTIONS}
          onChange={(value) => filters.set({ range: value })}
        />
      }
    >
      {configures && stats.data?.total === 0 && endpoints.data?.length === 0 && (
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
      <Loaded query={stats} framed>
        {(stats) => (
          <>
            <Figures stats={stats} />
            <Card
              title="Deliveries over time"
              description={describeZone(stats)}
              actions={stats.total > 0 && <Legend stats={stats} />}
            >
              {stats.total > 0 ? (
                <Chart stats={stats} />
              ) : (
                <Empty icon="chart" title={`No deliveries in the ${RANGES[range].words}`}>
                  Pick a longer period, or run a conversion.
                </Empty>
              )}
            </Card>
            <Loaded query={endpoints} framed>
              {(endpoints) => (
                <div className="columns">
                  <EndpointHealth account={account} range={range} stats={stats} endpoints={endpoints} />
                  <Attention account={account} range={range} stats={stats} endpoints={endpoints} />
                </div>
              )}
            </Loaded>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ stats: { total, counts, success_rate, latency_ms } }: { stats: Stats }): ReactNode {
  const figures = [
    ['Deliveries', formatCount(total), `${formatCount(counts.pending + counts.retrying)} still in progress`],
    [
      'Success rate',
      formatRate(success_rate),
      `${formatCount(counts.succeeded)} of ${formatCount(counts.succeeded + counts.failed)} finished`,
    ],
    ['Failed', formatCount(counts.failed), 'With no retry left'],
    [
      'Median response (estimate)',
      formatLatency(latency_ms.p50),
      latency_ms.p99 === null ? 'No attempts yet' : `99 in 100 within about ${formatLatency(latency_ms.p99)}`,
    ],
  ];
  return (
    <dl className="figures">
      {figures.map(([name, value, note]) => (
        <div key={name} className="card figure">
          <dt>{name}</dt>
          <dd className="figure-value">{value}</dd>
          <dd className="muted small">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

function Legend({ stats }: { stats: Stats }): ReactNode {
  return (
    <ul className="row legend">
      {STATUSES.filter((status) => stats.counts[status] > 0).map((status) => (
        <li key={status} className="row">
          <Dot tone={STATUS_LOOKS[status].tone} />
          <span className="muted">{STATUS_LOOKS[status].label}</span> {formatCount(stats.counts[status])}
        </li>
      ))}
    </ul>
  );
}

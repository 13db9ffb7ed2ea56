import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { requireAccount } from '#accounts';
import { checkPeriod, Clock, Database, fromUuid, NIL_UUID, type PeriodParams } from '#platform';
import { DELIVERY_STATUSES } from '../domain/delivery.js';
import { uncountedBefore } from '../stats/recount-attempts.js';
import { LATENCY_BOUNDS_MS, STATS_COLUMNS, STATS_COUNTERS } from '../stats/roll-up.js';
import { pendingMinutes } from '../stats/stats-changes.js';
import { floorTo, quantile, statsPeriod, type StatsPeriod } from './stats-period.js';
import type { AttemptCounts, Latency, Stats, StatsPoint, StatusCounts } from './stats.dto.js';

const MOST_EMPTY_STEPS = 1000;

type Counter = (typeof STATS_COUNTERS)[number];
/** The sums of one step of the series, or of one endpoint. */
type Row = Record<Counter, number> & ({ start: Date; endpoint_id: null } | { start: null; endpoint_id: string });

const SELECT_SUMS = `
  SELECT date_bin($2::interval, bucket, timestamptz 'epoch') AS start, endpoint_id,
    ${STATS_COUNTERS.map((counter) => `sum(${counter})::float8 AS ${counter}`).join(', ')}
  FROM (
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'minute' AND bucket >= $3 AND bucket < $4
    UNION ALL
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'hour' AND bucket >= $4 AND bucket < $5
    UNION ALL
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'minute' AND bucket >= $5 AND bucket < $6
    UNION ALL
    SELECT * FROM ${pendingMinutes('$1')} AS pending WHERE bucket >= $3 AND bucket < $6
  ) AS rollups
  GROUP BY GROUPING SETS (1, 2)
  ORDER BY 1, 2 DESC`;

export class GetStats extends Query<Stats> {
  constructor(
    readonly accountId: string,
    readonly period: PeriodParams,
  ) {
    super();
  }
}

@QueryHandler(GetStats)
export class GetStatsHandler implements IQueryHandler<GetStats> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, period: asked }: GetStats): Promise<Stats> {
    checkPeriod(asked);
    const period = statsPeriod(asked, this.clock.now());
    const times = [period.since, period.hoursFrom, period.hoursUntil, period.until].map((time) => new Date(time));
    const { rows, uncounted } = await this.database.read(async (session) => {
      // Read first, so that it never claims more than the sums hold.
      const uncounted = await uncountedBefore(session);
      const sums = await session.query<Row>(SELECT_SUMS, [accountId, `1 ${period.interval}`, ...times]);
      if (sums.length === 0) await requireAccount(session, accountId);
      return { rows: sums, uncounted };
    });

    const endpoints = rows.filter((row) => row.endpoint_id !== null);
    const counts = countsOf(endpoints);
    return {
      since: new Date(period.since),
      until: new Date(period.until),
      interval: period.interval,
      total: DELIVERY_STATUSES.reduce((total, status) => total + counts[status], 0),
      counts,
      success_rate: successRate(counts),
      attempts: attemptsOf(endpoints),
      first_attempt_success_rate: firstAttemptSuccessRate(endpoints),
      attempts_counted_since:
        uncounted > Math.max(0, period.since) ? new Date(Math.min(uncounted, period.until)) : undefined,
      latency_ms: latencyOf(endpoints),
      series: seriesOf(rows, period),
      endpoints: endpoints.map((row) => ({
        endpoint_id: row.endpoint_id === NIL_UUID ? null : fromUuid('ep', row.endpoint_id),
        counts: countsOf([row]),
        success_rate: successRate(row),
        attempts: attemptsOf([row]),
        first_attempt_success_rate: firstAttemptSuccessRate([row]),
      })),
    };
  }
}

function sum(rows: readonly Row[], counter: Counter): number {
  return rows.reduce((total, row) => total + row[counter], 0);
}

function countsOf(rows: readonly Row[]): StatusCounts {
  return {
    pending: sum(rows, 'pending'),
    retrying: sum(rows, 'retrying'),
    succeeded: sum(rows, 'succeeded'),
    failed: sum(rows, 'failed'),
    cancelled: sum(rows, 'cancelled'),
  };
}

function attemptsOf(rows: readonly Row[]): AttemptCounts {
  return {
    succeeded: sum(rows, 'first_attempts_succeeded') + sum(rows, 'later_attempts_succeeded'),
    failed: sum(rows, 'first_attempts_failed') + sum(rows, 'later_attempts_failed'),
  };
}

function firstAttemptSuccessRate(rows: readonly Row[]): number | null {
  return successRate({ succeeded: sum(rows, 'first_attempts_succeeded'), failed: sum(rows, 'first_attempts_failed') });
}

function successRate({ succeeded, failed }: { succeeded: number; failed: number }): number | null {
  return succeeded + failed === 0 ? null : succeeded / (succeeded + failed);
}

function latencyOf(rows: readonly Row[]): Latency {
  const buckets = LATENCY_BOUNDS_MS.map((upTo) => ({ upTo, count: sum(rows, `ms_${upTo}`) }));
  return { p50: quantile(0.5, buckets), p90: quantile(0.9, buckets), p99: quantile(0.99, buckets) };
}

function seriesOf(rows: readonly Row[], { since, until, stepMs }: StatsPeriod): StatsPoint[] {
  const steps = new Map<number, Row[]>();
  if ((until - since) / stepMs <= MOST_EMPTY_STEPS) {
    for (let start = floorTo(since, stepMs); start < until; start += stepMs) steps.set(start, []);
  }
  for (const row of rows) if (row.start) steps.set(row.start.getTime(), [row]);
  return [...steps].map(([start, found]) => ({
    start: new Date(start),
    counts: countsOf(found),
    attempts: attemptsOf(found),
  }));
}

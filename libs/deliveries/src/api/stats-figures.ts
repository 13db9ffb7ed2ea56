import { DELIVERY_STATUSES } from '../domain/delivery.js';
import { LATENCY_BOUNDS_MS, type STATS_COUNTERS, type TOTAL_COUNTERS } from '../stats/roll-up.js';
import { floorTo, quantile, type StatsPeriod } from './stats-period.js';
import type { AttemptCounts, Latency, StatsPoint, StatusCounts, Traffic } from './stats.dto.js';

const MOST_EMPTY_STEPS = 1000;

export type Sums = Record<(typeof STATS_COUNTERS)[number], number>;
export type Totals = Record<(typeof TOTAL_COUNTERS)[number], number>;
type Outcomes = Pick<Traffic, 'counts' | 'success_rate' | 'attempts' | 'first_attempt_success_rate'>;

/** A select list with the sum of each counter, under its own name. */
export function sumsOf(counters: readonly string[]): string {
  return counters.map((counter) => `sum(${counter})::float8 AS ${counter}`).join(', ');
}

function sum<Counter extends string>(rows: readonly Record<NoInfer<Counter>, number>[], counter: Counter): number {
  return rows.reduce((total, row) => total + row[counter], 0);
}

function countsOf(rows: readonly Totals[]): StatusCounts {
  return {
    pending: sum(rows, 'pending'),
    retrying: sum(rows, 'retrying'),
    succeeded: sum(rows, 'succeeded'),
    failed: sum(rows, 'failed'),
    cancelled: sum(rows, 'cancelled'),
  };
}

function attemptsOf(rows: readonly Totals[]): AttemptCounts {
  return {
    succeeded: sum(rows, 'first_attempts_succeeded') + sum(rows, 'later_attempts_succeeded'),
    failed: sum(rows, 'first_attempts_failed') + sum(rows, 'later_attempts_failed'),
  };
}

/** The figures that a period and each of its endpoints have alike. */
export function outcomesOf(rows: readonly Totals[]): Outcomes {
  const counts = countsOf(rows);
  const firstAttempts = {
    succeeded: sum(rows, 'first_attempts_succeeded'),
    failed: sum(rows, 'first_attempts_failed'),
  };
  return {
    counts,
    success_rate: successRate(counts),
    attempts: attemptsOf(rows),
    first_attempt_success_rate: successRate(firstAttempts),
  };
}

export function summaryOf(rows: readonly Totals[], period: StatsPeriod): Omit<Traffic, 'series'> {
  const outcomes = outcomesOf(rows);
  return {
    since: new Date(period.since),
    until: new Date(period.until),
    interval: period.interval,
    total: DELIVERY_STATUSES.reduce((total, status) => total + outcomes.counts[status], 0),
    ...outcomes,
  };
}

function successRate({ succeeded, failed }: { succeeded: number; failed: number }): number | null {
  return succeeded + failed === 0 ? null : succeeded / (succeeded + failed);
}

export function latencyOf(rows: readonly Sums[]): Latency {
  const buckets = LATENCY_BOUNDS_MS.map((upTo) => ({ upTo, count: sum(rows, `ms_${upTo}`) }));
  return { p50: quantile(0.5, buckets), p90: quantile(0.9, buckets), p99: quantile(0.99, buckets) };
}

export function seriesOf(
  rows: readonly (Totals & { start: Date | null })[],
  { since, until, stepMs }: StatsPeriod,
): StatsPoint[] {
  const steps = new Map<number, Totals[]>();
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

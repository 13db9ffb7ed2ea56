import type { StatsInterval } from './stats.dto.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const STEP_MS: Record<StatsInterval, number> = { minute: MINUTE, hour: HOUR, day: DAY };

/** Times are in milliseconds. Whole hours are read from the hourly rollups, and only the ragged ends by the minute. */
export interface StatsPeriod {
  since: number;
  hoursFrom: number;
  hoursUntil: number;
  until: number;
  interval: StatsInterval;
  stepMs: number;
}

export function floorTo(time: number, step: number): number {
  return Math.floor(time / step) * step;
}

function ceilTo(time: number, step: number): number {
  return Math.ceil(time / step) * step;
}

/** By default, the 24 hours that end with the current minute. */
export function statsPeriod(asked: { since?: Date; until?: Date }, now: Date): StatsPeriod {
  const end = ceilTo(asked.until?.getTime() ?? now.getTime() + 1, MINUTE);
  const since = floorTo(asked.since?.getTime() ?? end - DAY, MINUTE);
  const until = Math.max(since, end);
  // Rounding can add two minutes, which must not tip "the last 7 days" into the next step.
  const length = until - since - 2 * MINUTE;
  const interval = length <= 3 * HOUR ? 'minute' : length <= 7 * DAY ? 'hour' : 'day';
  const hoursFrom = interval === 'minute' ? until : ceilTo(since, HOUR);
  const hoursUntil = interval === 'minute' ? until : floorTo(until, HOUR);
  return { since, hoursFrom, hoursUntil, until, interval, stepMs: STEP_MS[interval] };
}

/** Estimates a quantile from counts per bucket, taking the values in a bucket to be evenly spread. */
export function quantile(fraction: number, buckets: readonly { upTo: number; count: number }[]): number | null {
  let rank = fraction * buckets.reduce((sum, { count }) => sum + count, 0);
  let from = 0;
  for (const { upTo, count } of buckets) {
    if (count > 0 && rank <= count) return Math.ceil(from + ((upTo - from) * rank) / count);
    rank -= count;
    from = upTo;
  }
  return null;
}

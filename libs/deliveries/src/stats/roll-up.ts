import { DELIVERY_STATUSES } from '../domain/delivery.js';
import { ATTEMPT_COUNTERS } from './count-attempt.js';

export const END_OF_TIME = Date.UTC(9999, 0);

/** Upper bounds of the duration histogram. The last one also takes whatever is slower. */
export const LATENCY_BOUNDS_MS = [5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000] as const;
export const DELIVERY_COUNTERS = [...DELIVERY_STATUSES, ...LATENCY_BOUNDS_MS.map((bound) => `ms_${bound}` as const)];
export const STATS_COUNTERS = [...ATTEMPT_COUNTERS, ...DELIVERY_COUNTERS];
/** Those that `total_stats` sums over all accounts. */
export const TOTAL_COUNTERS = [...ATTEMPT_COUNTERS, ...DELIVERY_STATUSES];
export const STATS_KEY = 'account_id, grain, bucket, endpoint_id';

export function eachCounter(sql: (counter: string) => string, separator: string = ', '): string {
  return STATS_COUNTERS.map(sql).join(separator);
}

/** The columns of `delivery_stats`, in the order in which the queries here give them. */
export const STATS_COLUMNS = `${STATS_KEY}, ${eachCounter((counter) => counter)}`;

const COUNTED_IF = [
  ...TOTAL_COUNTERS.map((counter) => `counter = '${counter}'`),
  ...LATENCY_BOUNDS_MS.map((bound, i) => {
    const above = `last_duration_ms > ${LATENCY_BOUNDS_MS[i - 1] ?? -(2 ** 31)}`;
    return bound === LATENCY_BOUNDS_MS.at(-1) ? above : `${above} AND last_duration_ms <= ${bound}`;
  }),
];

/**
 * The one projection of the statistics: live changes, reads and `rebuild` all count through it. `counted` is a FROM
 * item with `account_id`, `endpoint_id`, `counted_at`, `counter`, `last_duration_ms` and `weight`. Its `counter` is a
 * delivery's status, or one of `ATTEMPT_COUNTERS`.
 */
export function byMinute(counted: string): string {
  const counters = COUNTED_IF.map(
    (test, i) => `coalesce(sum(weight) FILTER (WHERE ${test}), 0) AS ${STATS_COUNTERS[i]}`,
  );
  return `
    SELECT account_id, 'minute'::text AS grain, date_bin('1 minute', counted_at, timestamptz 'epoch') AS bucket,
      endpoint_id, ${counters.join(', ')}
    FROM ${counted} GROUP BY 1, 3, 4`;
}

/** `minutes` is a FROM item with rows such as `byMinute` gives. */
export function byHour(minutes: string): string {
  return `
    SELECT account_id, 'hour'::text, date_bin('1 hour', bucket, timestamptz 'epoch'), endpoint_id,
      ${eachCounter((counter) => `sum(${counter})`)}
    FROM ${minutes} GROUP BY 1, 3, 4`;
}

/** Adds the rows of a query, each a grain, a bucket and `TOTAL_COUNTERS`, to the sums over all customers' accounts. */
export function addToTotals(query: string): string {
  return `
    INSERT INTO total_stats AS t (grain, bucket, ${TOTAL_COUNTERS.join(', ')}) ${query}
    ON CONFLICT (grain, bucket) DO UPDATE SET ${TOTAL_COUNTERS.map((c) => `${c} = t.${c} + excluded.${c}`).join(', ')}`;
}

/** Adds the rows of a query to the rollups. */
export function addToRollups(query: string): string {
  return `
    INSERT INTO delivery_stats AS s (${STATS_COLUMNS}) ${query}
    ON CONFLICT (${STATS_KEY}) DO UPDATE SET ${eachCounter((counter) => `${counter} = s.${counter} + excluded.${counter}`)}`;
}

import { bulk, type Transaction } from '#platform';
import { DELIVERY_STATUSES, type Delivery } from '../domain/delivery.js';
import { NO_ENDPOINT } from './delivery-rows.js';

/** Upper bounds of the duration histogram. The last one also takes whatever is slower. */
export const LATENCY_BOUNDS_MS = [5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000] as const;

export const STATS_COUNTERS = [...DELIVERY_STATUSES, ...LATENCY_BOUNDS_MS.map((bound) => `ms_${bound}` as const)];

type Counter = (typeof STATS_COUNTERS)[number];

/** What to add to the rollups of one endpoint's minute. A counter that is left out does not change. */
export type StatsDelta = { account_id: string; endpoint_id: string; bucket: Date } & Partial<Record<Counter, number>>;

export interface DeliveryChange {
  before: Delivery | null;
  after: Delivery | null;
}

const addToStats = bulk<Record<string, 'text' | 'uuid' | 'timestamptz' | 'int'>>(
  'add-to-stats',
  {
    account_id: 'text',
    endpoint_id: 'uuid',
    bucket: 'timestamptz',
    ...Object.fromEntries(STATS_COUNTERS.map((counter) => [counter, 'int'] as const)),
  },
  ({ rows }) => `
    INSERT INTO delivery_stats AS s (account_id, grain, bucket, endpoint_id, ${STATS_COUNTERS.join(', ')})
    SELECT account_id, grain, date_bin(width, bucket, timestamptz 'epoch'), endpoint_id,
      ${STATS_COUNTERS.map((counter) => `coalesce(sum(${counter}), 0)`).join(', ')}
    FROM ${rows}, (VALUES ('minute', interval '1 minute'), ('hour', interval '1 hour')) AS g (grain, width)
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (account_id, grain, bucket, endpoint_id) DO UPDATE
    SET ${STATS_COUNTERS.map((counter) => `${counter} = s.${counter} + excluded.${counter}`).join(', ')}`,
);

function latencyCounter(durationMs: number): Counter {
  return `ms_${LATENCY_BOUNDS_MS.find((bound) => durationMs <= bound) ?? 30_000}`;
}

export function statsDeltas(changes: readonly DeliveryChange[]): StatsDelta[] {
  const deltas = new Map<string, StatsDelta>();
  const count = (delivery: Delivery, step: 1 | -1): void => {
    const minute = Math.floor(delivery.createdAt.getTime() / 60_000);
    const key = `${delivery.accountId} ${delivery.endpointId} ${minute}`;
    let delta = deltas.get(key);
    if (!delta) {
      const endpoint_id = delivery.endpointId ?? NO_ENDPOINT;
      deltas.set(key, (delta = { account_id: delivery.accountId, endpoint_id, bucket: new Date(minute * 60_000) }));
    }
    delta[delivery.status] = (delta[delivery.status] ?? 0) + step;
    if (delivery.lastDurationMs === null) return;
    const counter = latencyCounter(delivery.lastDurationMs);
    delta[counter] = (delta[counter] ?? 0) + step;
  };
  for (const { before, after } of changes) {
    if (before && after && before.status === after.status && before.attemptCount === after.attemptCount) continue;
    if (before) count(before, -1);
    if (after) count(after, 1);
  }
  return [...deltas.values()];
}

/** Many writers want these rows, so it comes last before the events. */
export function projectStats(tx: Transaction, changes: readonly DeliveryChange[]): void {
  const deltas = statsDeltas(changes);
  if (deltas.length > 0) tx.send(addToStats(deltas));
}

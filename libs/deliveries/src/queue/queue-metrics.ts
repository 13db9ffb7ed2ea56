import { Module } from '@nestjs/common';
import { Database, Metrics } from '#platform';
import { IS_CLAIMABLE_BY_TIME } from '../store/delivery-rows.js';
import { HELD_BY_CLAIM } from './leases.js';

/** No part of a scrape counts more rows than this, however long the queue is. */
const MOST_ROWS = 10_000;

type QueueFigures = Record<'ready' | 'leased' | 'waiting' | 'held' | 'oldest_due', number>;

/** Exact up to the bound. Beyond it, the size of their partial index as autovacuum last saw it. */
function depth(condition: string, index: string): string {
  const estimate = `(SELECT reltuples FROM pg_class WHERE oid = '${index}'::regclass)`;
  return `(
    SELECT CASE WHEN count(*) < ${MOST_ROWS} THEN count(*) ELSE greatest(count(*), ${estimate}) END
    FROM (SELECT FROM open_deliveries WHERE ${condition} LIMIT ${MOST_ROWS}) AS counted
  )::float8`;
}

// A held row is due again within seconds, so it is among the waiting ones that are due soonest.
const MEASURE_QUEUE = `
  SELECT ${depth(IS_CLAIMABLE_BY_TIME, 'open_deliveries_ready')} AS ready,
    ${depth(`state = 'waiting'`, 'open_deliveries_waiting')} AS waiting,
    leases.count::float8 AS leased,
    (SELECT count(waiting_reason) FROM (
      SELECT waiting_reason FROM open_deliveries WHERE state = 'waiting' ORDER BY due_at LIMIT ${MOST_ROWS}
    ) AS soonest)::float8 AS held,
    extract(epoch FROM now() - least(
      now(),
      (SELECT min(due_at) FROM open_deliveries WHERE ${IS_CLAIMABLE_BY_TIME}),
      (SELECT min(due_at) FROM open_deliveries WHERE state = 'waiting'),
      leases.first_expiry
    ))::float8 AS oldest_due
  FROM (SELECT count(*), min(c.expires_at) AS first_expiry FROM claims AS c, LATERAL ${HELD_BY_CLAIM} AS d) AS leases`;

/** In every role, so that a queue which no process serves is still seen. */
@Module({})
export class QueueMetricsModule {
  constructor(metrics: Metrics, database: Database) {
    const queued = metrics.gauge('queue_depth', 'Deliveries due now, in flight, or due later.', ['state']);
    const held = metrics.gauge('deliveries_held', 'Deliveries that wait because of a fault on our side.');
    const age = metrics.gauge('oldest_due_delivery_age_seconds', 'How long the longest-due delivery has been due.');
    metrics.sample(async () => {
      const [figures] = await database.run<QueueFigures>({ text: MEASURE_QUEUE });
      if (!figures) return [];
      return [
        [queued, figures.ready, { state: 'ready' }],
        [queued, figures.leased, { state: 'in_flight' }],
        [queued, figures.waiting, { state: 'waiting' }],
        [held, figures.held],
        [age, figures.oldest_due],
      ];
    });
  }
}

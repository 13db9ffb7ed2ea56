import { Module } from '@nestjs/common';
import { Database, Metrics } from '#platform';

/** No part of a scrape reads more rows than this, however long the queue is. */
const MOST_ROWS = 10_000;

const STATES = ['ready', 'leased', 'waiting'] as const;

type QueueFigures = Record<(typeof STATES)[number] | 'held' | 'oldest_due', number>;

/** Exact up to the bound. Beyond it, the size of the state's partial index as autovacuum last saw it. */
function depth(state: (typeof STATES)[number]): string {
  return `(
    SELECT CASE WHEN count(*) < ${MOST_ROWS} THEN count(*)
      ELSE greatest(count(*), (SELECT reltuples FROM pg_class WHERE oid = 'queue_${state}'::regclass)) END
    FROM (SELECT FROM queue WHERE state = '${state}' LIMIT ${MOST_ROWS}) AS counted
  )::float8 AS ${state}`;
}

// The oldest ready row is the first of some lane. A held row is due again within seconds, so it is among the next.
const MEASURE_QUEUE = `
  WITH RECURSIVE hop AS (
    (SELECT account_id, lane, due_at FROM queue WHERE state = 'ready' ORDER BY 1, 2, 3 LIMIT 1)
    UNION ALL
    SELECT next.* FROM hop, LATERAL (
      SELECT account_id, lane, due_at FROM queue
      WHERE state = 'ready' AND (account_id, lane) > (hop.account_id, hop.lane) ORDER BY 1, 2, 3 LIMIT 1
    ) AS next
  )
  SELECT ${STATES.map(depth).join(', ')},
    (SELECT count(waiting_reason) FROM (
      SELECT waiting_reason FROM queue WHERE state = 'waiting' ORDER BY due_at LIMIT ${MOST_ROWS}
    ) AS soonest)::float8 AS held,
    extract(epoch FROM now() - least(
      now(),
      (SELECT min(due_at) FROM (SELECT due_at FROM hop LIMIT ${MOST_ROWS}) AS firsts),
      (SELECT min(due_at) FROM queue WHERE state = 'waiting'),
      (SELECT min(due_at) FROM queue WHERE state = 'leased')
    ))::float8 AS oldest_due`;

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

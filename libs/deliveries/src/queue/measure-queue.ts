import type { Session } from '#platform';
import { HELD_BY_CLAIM } from './leases.js';
import { IS_CLAIMABLE, READY_SINCE, WAITING_UNTIL } from './open-state.js';

/** No figure counts more rows than this, however long the queue is. */
const MOST_ROWS = 10_000;

export type QueueFigures = Record<
  'ready' | 'in_flight' | 'waiting' | 'paused' | 'in_line' | 'held' | 'oldest_due_seconds',
  number
>;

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
  SELECT ${depth(IS_CLAIMABLE, 'open_deliveries_ready')} AS ready,
    ${depth(`state = 'waiting'`, 'open_deliveries_waiting')} AS waiting,
    ${depth(`state = 'paused'`, 'open_deliveries_paused')} AS paused,
    ${depth(`place IS NOT NULL AND state = 'in_line'`, 'open_deliveries_by_place')} AS in_line,
    leases.count::float8 AS in_flight,
    (SELECT count(waiting_reason) FROM (
      SELECT waiting_reason FROM open_deliveries WHERE ${WAITING_UNTIL} IS NOT NULL ORDER BY ${WAITING_UNTIL} LIMIT ${MOST_ROWS}
    ) AS soonest)::float8 AS held,
    extract(epoch FROM now() - least(
      now(),
      (SELECT min(${READY_SINCE}) FROM open_deliveries WHERE ${READY_SINCE} IS NOT NULL AND lease_token IS NULL),
      (SELECT min(${WAITING_UNTIL}) FROM open_deliveries WHERE ${WAITING_UNTIL} IS NOT NULL),
      leases.first_expiry
    ))::float8 AS oldest_due_seconds
  FROM (SELECT count(*), min(c.expires_at) AS first_expiry FROM claims AS c, LATERAL ${HELD_BY_CLAIM} AS d) AS leases`;

export async function measureQueue(session: Session): Promise<QueueFigures> {
  const [figures] = await session.query<QueueFigures>(MEASURE_QUEUE);
  if (!figures) throw new Error('measuring the queue gave no row');
  return figures;
}

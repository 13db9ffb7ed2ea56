import { EVENT_TYPES, firstUuidAt, fromUuid, toUuid, type Session } from '#platform';
import { DELIVERY_STATUSES, type DeliveryStatus } from '../domain/delivery.js';
import { NO_ENDPOINT } from './delivery-rows.js';

export interface IdRange {
  since?: Date;
  until?: Date;
  /** Only ids before this one: the last of the previous page. */
  cursor?: string;
}

export interface DeliveryFilter extends IdRange {
  accountId: string;
  status?: DeliveryStatus;
  event?: string;
  endpointId?: string;
}

/** The first id of the range and the first beyond it. An id's time is its creation time. */
export function idBounds({ since, until, cursor }: IdRange): [string, string] {
  const end = until ? firstUuidAt(until) : 'f'.repeat(32);
  return [firstUuidAt(since ?? new Date(0)), cursor && toUuid(cursor) < end ? toUuid(cursor) : end];
}

/** With "endpoint_id =", the primary key would give the same order, and the planner might walk that. */
function newestOf(combination: string, below: string, limit: string): string {
  return `
    SELECT id FROM deliveries
    WHERE account_id = $1 AND status = ${combination}.status AND event = ${combination}.event
      AND endpoint_id >= ${combination}.endpoint_id AND (endpoint_id, id) < (${combination}.endpoint_id, ${below})
    ORDER BY endpoint_id DESC, id DESC LIMIT ${limit}`;
}

const MATCH = `
  WITH heads AS (
    SELECT c.*, d.id
    FROM (
      SELECT * FROM unnest($2::text[]) AS s (status), unnest($3::text[]) AS t (event),
        (SELECT id FROM endpoints WHERE account_id = $1 UNION ALL SELECT '${NO_ENDPOINT}') AS e (endpoint_id)
      WHERE $4::uuid IS NULL OR endpoint_id = $4
    ) AS c, LATERAL (${newestOf('c', '$6', '$8')}) AS d
    WHERE d.id >= $5 ORDER BY d.id DESC LIMIT $7
  ), busy AS (
    SELECT status, event, endpoint_id, min(id::text COLLATE "C")::uuid AS id
    FROM heads GROUP BY 1, 2, 3 HAVING count(*) = $8
  )
  SELECT id FROM heads
  UNION ALL
  SELECT d.id FROM busy, LATERAL (${newestOf('busy', 'busy.id', '$7')}) AS d WHERE d.id >= $5
  ORDER BY id DESC LIMIT $7`;

/** About the square root of the most combinations in use, which makes the two walks cost the same at worst. */
const HEAD_DIVISOR = 25;

/**
 * The newest ids that match. Each combination of status, type and endpoint is one short walk of
 * `deliveries_listed`, so the cost does not depend on how many rows do not match. Only a combination
 * whose first few rows all make the page is walked further.
 */
export async function matchDeliveries(session: Session, filter: DeliveryFilter, limit: number): Promise<string[]> {
  const rows = await session.query<{ id: string }>(MATCH, [
    filter.accountId,
    filter.status ? [filter.status] : DELIVERY_STATUSES,
    filter.event ? [filter.event] : EVENT_TYPES,
    filter.endpointId ? toUuid(filter.endpointId) : null,
    ...idBounds(filter),
    limit,
    Math.ceil(limit / HEAD_DIVISOR),
  ]);
  return rows.map((row) => fromUuid('dlv', row.id));
}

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

/**
 * The newest ids that match. Each combination of status, type and endpoint is one short walk of
 * `deliveries_listed`, so the cost does not depend on how many rows do not match.
 */
export async function matchDeliveries(session: Session, filter: DeliveryFilter, limit: number): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `SELECT d.id
     FROM unnest($2::text[]) AS s (status), unnest($3::text[]) AS t (event),
       (SELECT id FROM endpoints WHERE account_id = $1 UNION ALL SELECT '${NO_ENDPOINT}') AS e,
       LATERAL (
         SELECT id FROM deliveries
         WHERE account_id = $1 AND status = s.status AND event = t.event
           -- With "endpoint_id =", the primary key would give the same order, and the planner might walk that.
           AND endpoint_id >= e.id AND (endpoint_id, id) < (e.id, $6)
         ORDER BY endpoint_id DESC, id DESC LIMIT $7
       ) AS d
     WHERE ($4::uuid IS NULL OR e.id = $4) AND d.id >= $5
     ORDER BY d.id DESC LIMIT $7`,
    [
      filter.accountId,
      filter.status ? [filter.status] : DELIVERY_STATUSES,
      filter.event ? [filter.event] : EVENT_TYPES,
      filter.endpointId ? toUuid(filter.endpointId) : null,
      ...idBounds(filter),
      limit,
    ],
  );
  return rows.map((row) => fromUuid('dlv', row.id));
}

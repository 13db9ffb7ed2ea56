import { ENDPOINTS } from '#accounts';
import { TYPE_NAMES } from '#event-types';
import { firstUuidAt, fromUuid, toUuid, type Session } from '#platform';
import { DELIVERY_STATUSES, isFinished, type DeliveryStatus } from '../domain/delivery.js';
import { DELIVERY_TABLES, NO_ENDPOINT, type DeliveryTable } from './delivery-rows.js';

export interface PageBounds {
  since?: Date;
  until?: Date;
  /** Only ids before this one: the last of the previous page. */
  cursor?: string;
}

export const DESTINATION_KINDS = ['endpoint', 'webhook_url'] as const;
export type DestinationKind = (typeof DESTINATION_KINDS)[number];

/** SQL that is true if `endpoint_id` is of the `DestinationKind` in a parameter, or if that is null. */
export function isOfKind(kind: string): string {
  return `(${kind}::text IS NULL OR (endpoint_id = '${NO_ENDPOINT}') = (${kind} = 'webhook_url'))`;
}

export interface DeliveryFilter extends PageBounds {
  accountId: string;
  status?: DeliveryStatus;
  event?: string;
  endpointId?: string;
  destination?: DestinationKind;
}

/** Beyond every id. With a higher first digit, `id_order` would be negative. */
const END_OF_IDS = '7'.padEnd(32, 'f');

/** The first id of the range and the first beyond it. An id's time is its creation time. */
export function idBounds({ since, until, cursor }: PageBounds): [string, string] {
  const atMost = (id: string, most: string): string => (id < most ? id : most);
  const end = until ? atMost(firstUuidAt(until), END_OF_IDS) : END_OF_IDS;
  return [atMost(firstUuidAt(since ?? new Date(0)), END_OF_IDS), cursor ? atMost(toUuid(cursor), end) : end];
}

/**
 * SQL that ends a query on a table with an index on `(list_key(…), id_order(id))`: its newest rows with that key, from
 * one id up to another. IS TRUE keeps the planner from using the primary key for the ids. Run it in a
 * transaction or with `Database.list`: `read` lets the planner pass over the index.
 *
 * The caller sorts by id and cuts to the limit. Doing that here would let the planner read every match and sort it.
 */
export function newestInRange(from: string, below: string, limit: string): string {
  return `
    id_order(id) BETWEEN id_order(${from}) AND id_order(${below}) AND (id >= ${from} AND id < ${below}) IS TRUE
    ORDER BY id_order(id) DESC FETCH FIRST ${limit} ROWS WITH TIES`;
}

/** Finished rows have a finished status, so the other statuses need no look there. */
const MAY_HOLD: Record<DeliveryTable, string> = {
  open_deliveries: 'true',
  finished_deliveries: `c.status IN (${DELIVERY_STATUSES.flatMap((status) => (isFinished({ status }) ? `'${status}'` : [])).join()})`,
};

/** Of the combination `c`. */
function newestOf(below: string, limit: string): string {
  const walks = DELIVERY_TABLES.map(
    (table) => `(
      SELECT id FROM ${table}
      WHERE list_key(account_id, status, event, endpoint_id) = list_key($1, c.status, c.event, c.endpoint_id)
        AND ${MAY_HOLD[table]} AND (account_id = $1) IS TRUE AND ${newestInRange('$5', below, limit)}
    )`,
  );
  return `${walks.join(' UNION ALL ')} ORDER BY id DESC LIMIT ${limit}`;
}

const MATCH = `
  WITH heads AS (
    SELECT c.*, d.id
    FROM (
      SELECT * FROM unnest($2::text[]) AS s (status), unnest(coalesce($3::text[], ${TYPE_NAMES})) AS t (event),
        (SELECT id FROM ${ENDPOINTS} AS e WHERE account_id = $1 UNION ALL SELECT '${NO_ENDPOINT}') AS e (endpoint_id)
      WHERE ($4::uuid IS NULL OR endpoint_id = $4) AND ${isOfKind('$9')}
    ) AS c, LATERAL (${newestOf('$6', '$8')}) AS d
    ORDER BY d.id DESC LIMIT $7
  ), busy AS (
    SELECT status, event, endpoint_id, min(id::text COLLATE "C")::uuid AS id
    FROM heads GROUP BY 1, 2, 3 HAVING count(*) = $8
  )
  SELECT id FROM heads
  UNION ALL
  SELECT d.id FROM busy AS c, LATERAL (${newestOf('c.id', '$7')}) AS d
  ORDER BY id DESC LIMIT $7`;

/** About the square root of the most combinations in use, which makes the two walks cost the same at worst. */
const HEAD_DIVISOR = 25;

/**
 * The newest ids that match. Each combination of status, type and endpoint is one short walk of an
 * index, so the cost does not depend on how many rows do not match. Only a combination
 * whose first few rows all make the page is walked further.
 */
export async function matchDeliveries(session: Session, filter: DeliveryFilter, limit: number): Promise<string[]> {
  const values = [
    filter.accountId,
    filter.status ? [filter.status] : DELIVERY_STATUSES,
    filter.event ? [filter.event] : null,
    filter.endpointId ? toUuid(filter.endpointId) : null,
    ...idBounds(filter),
    limit,
    Math.ceil(limit / HEAD_DIVISOR),
    filter.destination,
  ];
  const rows = await session.query<{ id: string }>({ name: 'match-deliveries', text: MATCH, values });
  return rows.map((row) => fromUuid('dlv', row.id));
}

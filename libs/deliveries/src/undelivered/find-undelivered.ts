import { firstUuidAt, fromUuid, NIL_UUID, timeOfId, toUuid, type Session } from '#platform';
import { HELD_BY_CLAIM } from '../queue/leases.js';
import { NO_ENDPOINT } from '../store/delivery-rows.js';
import { IS_UNDELIVERED } from './undelivered-rows.js';

/** An endpoint, or an account's per-request URLs to one origin. */
export interface DestinationKey {
  endpointId: string | null;
  /** Empty for an endpoint. */
  origin: string;
}

export interface UndeliveredSum extends DestinationKey {
  waiting: number;
  /** Those that were missed too. */
  failed: number;
  missed: number;
  oldestAt: Date;
  /** The delivery of the newest message, unless that was missed. */
  newestDeliveryId: string | null;
}

export interface RequestsInFlight extends DestinationKey {
  count: number;
  oldestStartedAt: Date;
}

/** The account's rows whose request is under way, test sends aside. */
const IN_FLIGHT = `(
  SELECT d.message_id, d.endpoint_id, CASE WHEN d.endpoint_id = '${NIL_UUID}' THEN d.origin ELSE '' END AS origin, c.leased_at
  FROM claims AS c, LATERAL ${HELD_BY_CLAIM} AS d WHERE d.account_id = $1 AND d.uncounted IS NULL
)`;

/** `IS TRUE` keeps the planner off the primary key, which it would walk for everyone where one account owes most. */
const OF_ACCOUNT = `${IS_UNDELIVERED} AND account_id = $1 AND (message_id >= $2) IS TRUE`;

/** Written as a range of `undelivered_by_destination`: with `origin =`, the primary key would give the same order. */
function endOfSum(order: 'ASC' | 'DESC'): string {
  return `LATERAL (
    SELECT message_id, delivery_id FROM undelivered
    WHERE ${OF_ACCOUNT} AND endpoint_id = s.endpoint_id AND origin BETWEEN s.origin AND s.origin
      AND message_id <> ALL(ARRAY(SELECT message_id FROM flying WHERE endpoint_id = s.endpoint_id))
    ORDER BY origin ${order}, message_id ${order} LIMIT 1
  )`;
}

const COUNTS = `count(*) AS total, count(*) FILTER (WHERE state = 'waiting') AS waiting,
  count(*) FILTER (WHERE state = 'missed') AS missed`;

// A claim leaves the table alone, so what is in flight is counted apart and taken away.
const SUM_UNDELIVERED = `
  WITH flying AS MATERIALIZED (
    SELECT DISTINCT u.* FROM ${IN_FLIGHT} AS f, LATERAL (
      SELECT * FROM undelivered WHERE (message_id, endpoint_id) = (f.message_id, f.endpoint_id) AND (${OF_ACCOUNT}) IS TRUE
      OFFSET 0
    ) AS u
  ), sums AS (
    SELECT endpoint_id, origin, sum(sign * total) AS total, sum(sign * waiting) AS waiting, sum(sign * missed) AS missed
    FROM (
      SELECT endpoint_id, origin, 1 AS sign, ${COUNTS} FROM undelivered WHERE ${OF_ACCOUNT} GROUP BY 1, 2
      UNION ALL SELECT endpoint_id, origin, -1, ${COUNTS} FROM flying GROUP BY 1, 2
    ) AS parts GROUP BY 1, 2
  )
  SELECT endpoint_id, origin, waiting::int, (total - waiting)::int AS failed, missed::int,
    oldest.message_id AS oldest, nullif(newest.delivery_id, '${NIL_UUID}') AS newest
  FROM sums AS s, ${endOfSum('ASC')} AS oldest, ${endOfSum('DESC')} AS newest
  ORDER BY total DESC, oldest.message_id, endpoint_id`;

function endpointOf(uuid: string): string | null {
  return uuid === NIL_UUID ? null : fromUuid('ep', uuid);
}

/** What waits and what is owed at each destination of an account, deleted endpoints too, the most first. */
export async function sumUndelivered(session: Session, accountId: string, since?: Date): Promise<UndeliveredSum[]> {
  type Row = Pick<UndeliveredSum, 'origin' | 'waiting' | 'failed' | 'missed'> & {
    endpoint_id: string;
    oldest: string;
    newest: string | null;
  };
  const values = [accountId, firstUuidAt(since ?? new Date(0))];
  const rows = await session.query<Row>({ name: 'sum-undelivered', text: SUM_UNDELIVERED, values });
  return rows.map(({ endpoint_id, oldest, newest, ...sum }) => ({
    ...sum,
    endpointId: endpointOf(endpoint_id),
    oldestAt: timeOfId(fromUuid('msg', oldest)),
    newestDeliveryId: newest && fromUuid('dlv', newest),
  }));
}

/** The longest first. */
export async function sumInFlight(session: Session, accountId: string): Promise<RequestsInFlight[]> {
  const rows = await session.query<Omit<RequestsInFlight, 'endpointId'> & { endpoint_id: string }>({
    name: 'sum-in-flight',
    text: `SELECT endpoint_id, origin, count(*)::int, min(leased_at) AS "oldestStartedAt" FROM ${IN_FLIGHT} AS f
     GROUP BY 1, 2 ORDER BY 4`,
    values: [accountId],
  });
  return rows.map(({ endpoint_id, ...sum }) => ({ ...sum, endpointId: endpointOf(endpoint_id) }));
}

/** The oldest messages from `since` on, and after the cursor, that may wait for this destination or be owed to it. */
export async function matchUndelivered(
  session: Session,
  filter: DestinationKey & { accountId: string; since?: Date; cursor?: string },
  limit: number,
): Promise<string[]> {
  const { accountId, endpointId, origin, since = new Date(0), cursor } = filter;
  const rows = await session.query<{ id: string }>(
    `SELECT message_id AS id FROM undelivered
     WHERE ${IS_UNDELIVERED} AND account_id = $1 AND endpoint_id = $2 AND origin = $3 AND message_id > $4
     ORDER BY message_id LIMIT $5`,
    [accountId, toUuid(endpointId ?? NO_ENDPOINT), origin, cursor ? toUuid(cursor) : firstUuidAt(since), limit],
  );
  return rows.map(({ id }) => fromUuid('msg', id));
}

/** SQL for the deliveries of the account `$1` that wait or are owed. Both arguments are SQL, and may be null. */
export function undeliveredIds(endpointId: string, origin: string): string {
  return `
    SELECT delivery_id FROM undelivered WHERE ${IS_UNDELIVERED} AND account_id = $1
      AND (${endpointId}::uuid IS NULL OR endpoint_id = ${endpointId}) AND (${origin}::text IS NULL OR origin = ${origin})`;
}

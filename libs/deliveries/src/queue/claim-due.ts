import { ENDPOINTS } from '#accounts';
import { bulk, type Statement } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import { IS_CLAIMABLE } from './open-state.js';
import { deliveryId, historyOf, parseHistory } from '../store/load-deliveries.js';
import type { LaneRoute } from './find-lanes.js';
import { insertClaim } from './leases.js';
import { ROUTE_COLUMNS, ROUTE_IS_CURRENT, routeRow } from './route-versions.js';

export interface LaneClaim {
  route: LaneRoute;
  count: number;
}

/** A delivery that this process has leased, with what it needs to send it. */
export interface LeasedDelivery {
  deliveryId: string;
  lane: string;
  /** Null only if its events were tampered with. */
  delivery: Delivery | null;
  /** Null only if someone removed it by hand: erasure spares what is due. */
  body: Buffer | null;
  /** The same for a message however often it is read, in hex. */
  messageKey: string;
  /** Sealed; the message's own URL, if it goes there. */
  webhookUrl: Buffer | null;
  /** It is the front of an ordered endpoint's line, which waits until this attempt is recorded. */
  hasTurn: boolean;
}

export type ClaimedRow = Omit<LeasedDelivery, 'delivery'> & { history: string };

const claim = bulk(
  'claim-due',
  { ...ROUTE_COLUMNS, count: 'int', paused: 'bool' },
  ({ rows }) => `
    WITH picked AS MATERIALIZED (
      SELECT q.row, e.origin, e.url_sha256
      FROM (SELECT * FROM ${rows} WHERE ${ROUTE_IS_CURRENT} OFFSET 0) AS r
      LEFT JOIN LATERAL (SELECT origin, url_sha256, ordered FROM ${ENDPOINTS} AS e WHERE id = r.lane LIMIT 1) AS e ON true,
      LATERAL (
        SELECT id AS row FROM open_deliveries WHERE ${IS_CLAIMABLE} AND account_id = r.account_id AND lane = r.lane
          AND (test_send OR (NOT r.paused AND (e.ordered IS NOT TRUE OR place IS NOT NULL)))
        ORDER BY due_at LIMIT r.count FOR NO KEY UPDATE SKIP LOCKED
      ) AS q
    ), leased AS (
      UPDATE open_deliveries AS d
      SET lease_token = $7, waiting_reason = NULL, origin = coalesce(p.origin, d.origin), leased_url_sha256 = p.url_sha256
      FROM picked AS p WHERE d.id = ANY(ARRAY[p.row])
      RETURNING d.id, d.message_id, d.lane, p.origin IS NULL AS own_url, d.place IS NOT NULL AS has_turn
    ), claimed AS (
      ${insertClaim('$7', '$8', 'array_agg(id)')} FROM leased HAVING count(*) > 0
    )
    SELECT ${deliveryId('id')} AS "deliveryId", encode(uuid_send(lane), 'hex') AS lane, has_turn AS "hasTurn",
      ${historyOf('leased.id')} AS history, b.body,
      encode(uuid_send(coalesce(b.message_key, leased.message_id)), 'hex') AS "messageKey",
      CASE WHEN own_url THEN b.webhook_url END AS "webhookUrl"
    FROM leased LEFT JOIN LATERAL (SELECT * FROM bodies WHERE message_id = leased.message_id LIMIT 1) AS b ON true`,
);

/**
 * Leases the longest-due rows of each lane. A lane whose account or endpoint has changed since its route
 * was read gives nothing, so an attempt always uses the secrets and URL in force at its claim. A paused lane gives
 * only test sends, and an ordered one only those and the row that has the turn.
 */
export function claimDue(claims: readonly LaneClaim[], token: string, leaseMs: number): Statement {
  const rows = claims.map(({ route, count }) => Object.assign(routeRow(route), { count, paused: route.paused }));
  return claim(rows, token, leaseMs);
}

/** One delivery whose events cannot be read must not fail the claim of all the others. */
export function leasedDelivery({ history, ...row }: ClaimedRow): LeasedDelivery {
  try {
    return { ...row, delivery: parseHistory(row.deliveryId, history).delivery };
  } catch {
    return { ...row, delivery: null };
  }
}

import { bulk, type Statement } from '#platform';
import type { LaneRoute } from './find-lanes.js';

export interface LaneClaim {
  route: LaneRoute;
  count: number;
}

export interface ClaimedRow {
  deliveryId: string;
  messageId: string;
  lane: string;
  event: string;
  number: number;
  manual: boolean;
  /** Null only if someone removed it by hand: erasure spares what is due. */
  body: Buffer | null;
  /** Sealed; the message's own URL, if it has one. */
  webhookUrl: Buffer | null;
}

const claim = bulk(
  'claim-due',
  { lane: 'uuid', count: 'int', account_id: 'text', account_version: 'int', endpoint_version: 'int' },
  ({ rows }) => `
    WITH picked AS MATERIALIZED (
      SELECT q.delivery_id FROM ${rows}, LATERAL (
        SELECT delivery_id FROM queue WHERE state = 'ready' AND account_id = r.account_id AND lane = r.lane
        ORDER BY due_at LIMIT r.count FOR UPDATE SKIP LOCKED
      ) AS q
      WHERE (SELECT version FROM accounts WHERE id = r.account_id) = r.account_version
        AND (SELECT version FROM endpoints WHERE id = r.lane) IS NOT DISTINCT FROM r.endpoint_version
    ), leased AS (
      UPDATE queue AS q SET state = 'leased', lease_token = $6, leased_at = now(),
        due_at = now() + $7 * interval '1 millisecond', waiting_reason = NULL,
        (origin, url_sha256) = (
          SELECT coalesce(e.origin, q.origin), coalesce(decode(e.url_sha256, 'hex'), q.url_sha256)
          FROM (VALUES (1)) AS one LEFT JOIN endpoints AS e ON e.id = q.lane AND q.to_endpoint
        )
      WHERE delivery_id = ANY(ARRAY(SELECT delivery_id FROM picked))
      RETURNING delivery_id, message_id, lane, event, attempt_number, manual, to_endpoint
    )
    SELECT 'dlv_' || encode(uuid_send(delivery_id), 'hex') AS "deliveryId",
      'msg_' || encode(uuid_send(leased.message_id), 'hex') AS "messageId",
      encode(uuid_send(lane), 'hex') AS lane, event, attempt_number AS number, manual,
      b.body, CASE WHEN NOT to_endpoint THEN b.webhook_url END AS "webhookUrl"
    FROM leased LEFT JOIN LATERAL (SELECT * FROM bodies WHERE message_id = leased.message_id LIMIT 1) AS b ON true`,
);

/**
 * Leases the longest-due rows of each lane. A lane whose account or endpoint has changed since its route
 * was read gives nothing, so an attempt always uses the secrets and URL in force at its claim.
 */
export function claimDue(claims: readonly LaneClaim[], token: string, leaseMs: number): Statement {
  const rows = claims.map(({ route, count }) => ({
    lane: route.lane,
    count,
    account_id: route.accountId,
    account_version: route.accountVersion,
    endpoint_version: route.endpointVersion,
  }));
  return claim(rows, token, leaseMs);
}

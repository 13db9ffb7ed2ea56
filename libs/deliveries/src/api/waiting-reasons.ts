import { ENDPOINTS, PAUSES } from '#accounts';
import { arrayOf, fromUuid, type Session } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import { frontOf, placeOf } from '../order/places.js';
import { deliveryId } from '../store/load-deliveries.js';

export interface Wait {
  reason: string | null;
  /** The front of the line in which it waits. */
  front: string | null;
  inFlightSince: Date | null;
}

interface Row {
  leased_at: Date | null;
  id: string;
  waiting_reason: string | null;
  paused: 'account' | 'endpoint' | null;
  paused_until: Date | null;
  front: string | null;
}

// Of two pauses, the one that ends last is named. A row that has no place yet is judged by the one that it will get.
const SELECT_REASONS = `
  WITH pauses AS MATERIALIZED (SELECT * FROM ${PAUSES} AS p WHERE account_id = $2)
  SELECT d.id, d.waiting_reason, p.*, (SELECT leased_at FROM claims WHERE token = d.lease_token), (
    SELECT ${deliveryId('f.id')} FROM ${frontOf('d.lane')} AS f
    WHERE d.lease_token IS NULL AND d.test_send IS NOT TRUE AND f.place < coalesce(d.place, ${placeOf('d')})
      AND (SELECT ordered FROM ${ENDPOINTS} AS e WHERE id = d.lane)
  ) AS front
  FROM open_deliveries AS d LEFT JOIN LATERAL (
    SELECT CASE WHEN endpoint_id IS NULL THEN 'account' ELSE 'endpoint' END AS paused, paused_until FROM pauses
    WHERE (endpoint_id IS NULL OR endpoint_id = d.endpoint_id) AND d.lease_token IS NULL AND d.test_send IS NOT TRUE
    ORDER BY paused_until DESC NULLS FIRST, paused LIMIT 1
  ) AS p ON true
  WHERE d.id = ANY($1::uuid[])`;

function reasonOf({ waiting_reason: fault, paused, paused_until: until, front }: Row): string | null {
  if (paused) return `Its ${paused} is paused until ${until?.toISOString() ?? 'somebody resumes it'}.`;
  return front ? 'Its endpoint takes deliveries in order, and an earlier one has not finished.' : fault;
}

/** Why each of these deliveries of one account cannot be sent now, by id: a pause, order, a fault on our side, or a request under way. */
export async function readWaitingReasons(
  session: Session,
  accountId: string,
  deliveries: readonly Delivery[],
): Promise<Map<string, Wait>> {
  const ids = deliveries.map(({ id }) => id);
  const values = [arrayOf('uuid', ids), accountId];
  const rows = await session.query<Row>({ name: 'read-waiting-reasons', text: SELECT_REASONS, values });
  return new Map(
    rows.map((row) => [
      fromUuid('dlv', row.id),
      { reason: reasonOf(row), front: row.front, inFlightSince: row.leased_at },
    ]),
  );
}

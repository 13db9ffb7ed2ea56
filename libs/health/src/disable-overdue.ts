import { disableEndpoint } from '#accounts';
import type { Append } from '#event-store';
import type { Alert } from './alerts.js';
import { saveHealth } from './health-rows.js';

const MOST_AT_ONCE = 100;

/**
 * Of a row `h` of endpoint_health, with the limit in milliseconds as $1. Time alone is not enough: after one failure
 * and then silence, perhaps our own, the next attempt decides.
 */
export const IS_OVERDUE = `
  h.failing_since <= now() - $1 * interval '1 millisecond'
  AND (h.exhausted OR h.last_failure_at >= h.failing_since + $1 * interval '1 millisecond')`;

/** An endpoint that was changed after the cursor may have had a fresh start, and waits for the next round. */
const LOCK_OVERDUE = `
  SELECT 'ep_' || encode(uuid_send(e.id), 'hex') AS "endpointId", e.account_id AS "accountId", e.origin,
    h.failing_since AS "failingSince"
  FROM endpoint_health AS h JOIN endpoints AS e ON e.id = h.endpoint_id
  WHERE ${IS_OVERDUE} AND e.enabled
    AND (SELECT position FROM events WHERE stream = 'ep_' || encode(uuid_send(e.id), 'hex') AND version = e.version) <= $2
  ORDER BY e.id LIMIT ${MOST_AT_ONCE} FOR NO KEY UPDATE OF e`;

type Overdue = Pick<Alert, 'endpointId' | 'accountId' | 'origin'> & { failingSince: Date };

/** Disables the endpoints that have had nothing but failures for `limitMs`, as of `position`. */
export async function disableOverdue(tx: Append, limitMs: number, position: number): Promise<Alert[]> {
  const alerts: Alert[] = [];
  for (const endpoint of await tx.query<Overdue>(LOCK_OVERDUE, [limitMs, position])) {
    const reason = `Every attempt has failed since ${endpoint.failingSince.toISOString()}.`;
    await disableEndpoint(tx, endpoint.accountId, endpoint.endpointId, reason);
    alerts.push({ ...endpoint, event: 'endpoint.disabled', at: tx.now, reason });
  }
  if (alerts.length > 0) {
    saveHealth(tx, new Map(alerts.map(({ endpointId }) => [endpointId, { streak: null, alerted: true }])));
  }
  return alerts;
}

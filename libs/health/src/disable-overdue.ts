import { disableEndpoint, lockEndpoints } from '#accounts';
import type { Append } from '#event-store';
import { fromUuid } from '#platform';
import type { Alert } from './alerts.js';
import { readEndpointHistory } from './projection/endpoint-history.js';

const MOST_AT_ONCE = 100;

/**
 * Of a row `h` of destination_health, with the limit in milliseconds as $1: it is an endpoint that is to be disabled.
 * Time alone is not enough: after one failure and then silence, perhaps our own, the next attempt decides.
 */
export const IS_OVERDUE = `
  h.account_id IS NULL AND h.failing_since <= now() - $1 * interval '1 millisecond'
  AND (h.exhausted OR h.last_failure_at >= h.failing_since + $1 * interval '1 millisecond')`;

const FIND_OVERDUE = `
  SELECT id, failing_since FROM destination_health AS h WHERE ${IS_OVERDUE} ORDER BY failing_since LIMIT ${MOST_AT_ONCE}`;

/** Disables the endpoints that have had nothing but failures for `limitMs`, as of `position`. */
export async function disableOverdue(tx: Append, limitMs: number, position: number): Promise<Alert[]> {
  const rows = await tx.query<{ id: string; failing_since: Date }>(FIND_OVERDUE, [limitMs]);
  const overdue = new Map(rows.map((row) => [fromUuid('ep', row.id), row.failing_since]));
  tx.locking('accounts');
  const endpoints = await lockEndpoints(tx, [...overdue.keys()]);
  const endpointAt = await readEndpointHistory(tx, [...overdue.keys()]);
  const alerts: Alert[] = [];
  for (const { id: endpointId, accountId, origin, enabled } of endpoints) {
    const failingSince = overdue.get(endpointId);
    // An endpoint that was changed after `position` may have had a fresh start, and waits for the next step.
    const changedSince = endpointAt(endpointId, Infinity) !== endpointAt(endpointId, position);
    if (!failingSince || !enabled || changedSince) continue;
    const reason = `Every attempt has failed since ${failingSince.toISOString()}.`;
    await disableEndpoint(tx, accountId, endpointId, reason);
    alerts.push({ event: 'endpoint.disabled', at: tx.now, accountId, endpointId, origin, failingSince, reason });
  }
  return alerts;
}

import { disableEndpoint, lockEndpoints } from '#accounts';
import type { Append } from '#event-store';
import { fromUuid } from '#platform';
import type { Alert } from './alerts.js';
import { COUNTED_SINCE } from './counted-since.js';
import { readEndpointHistory } from './projection/endpoint-history.js';

const MOST_AT_ONCE = 100;

/**
 * Of a row `h` of destination_health, with the limit in milliseconds as $1: it is an endpoint that is to be disabled.
 * Time alone is not enough: after one failure and then silence, perhaps our own, the next attempt decides.
 */
export const IS_OVERDUE = `
  h.account_id IS NULL AND h.failing_since <= now() - $1 * interval '1 millisecond'
  AND ${COUNTED_SINCE} + $1 * interval '1 millisecond' <= CASE WHEN h.exhausted THEN now() ELSE h.last_failure_at END`;

const FIND_OVERDUE = `
  SELECT id, failing_since FROM destination_health AS h WHERE ${IS_OVERDUE} ORDER BY failing_since, id LIMIT ${MOST_AT_ONCE}`;

/** When each began to fail, by endpoint id. */
async function findOverdue(tx: Append, limitMs: number): Promise<Map<string, Date>> {
  const rows = await tx.query<{ id: string; failing_since: Date }>(FIND_OVERDUE, [limitMs]);
  return new Map(rows.map((row) => [fromUuid('ep', row.id), row.failing_since]));
}

/** Disables the endpoints that have had nothing but failures for `limitMs`, as of `position`. */
export async function disableOverdue(tx: Append, limitMs: number, position: number): Promise<Alert[]> {
  const candidates = await findOverdue(tx, limitMs);
  if (candidates.size === 0) return [];
  tx.locking('accounts');
  const endpoints = await lockEndpoints(tx, [...candidates.keys()]);
  // Asked again, because an account may have been paused before its lock was granted.
  const overdue = await findOverdue(tx, limitMs);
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

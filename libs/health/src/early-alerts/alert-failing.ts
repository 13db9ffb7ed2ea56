import { ALERTS_ACCOUNT } from '#accounts';
import { countWaiting } from '#deliveries';
import type { Append } from '#event-store';
import type { Alert } from '../alerts.js';
import { COUNTED_SINCE } from '../counted-since.js';
import { HEALTH_COLUMNS, HEALTH_ROWS, storedHealth, type StoredRow } from '../projection/health-rows.js';
import { saveAlerted } from './alerted-rows.js';

export const MOST_ALERTS_AT_ONCE = 200;

/**
 * Of a row `h` of destination_health, given SQL for ALERT_AFTER in milliseconds: `destination.failing` is to be sent.
 * A streak that began after the last alert, as after a new URL, gets an alert of its own. The alerts' own destination
 * gets none. CASE keeps the look-ups for pauses from running for every destination that was told of long ago.
 */
export function isDueAlert(afterMs: string): string {
  const before = `now() - ${afterMs} * interval '1 millisecond'`;
  return `
    NOT h.disabled AND h.failing_since <= ${before} AND (h.expires_at > now()) IS NOT FALSE
    AND h.account_id IS DISTINCT FROM '${ALERTS_ACCOUNT}'
    AND CASE WHEN (SELECT alerted_at FROM destination_alerts WHERE id = h.id) >= h.failing_since THEN false
      ELSE ${COUNTED_SINCE} <= ${before} END`;
}

const FIND_DUE = `
  SELECT ${HEALTH_COLUMNS} FROM ${HEALTH_ROWS} WHERE ${isDueAlert('$1')} LIMIT ${MOST_ALERTS_AT_ONCE}`;

/** Gives an alert for each destination that has had only failures for `afterMs`, and notes that it has had one. */
export async function alertFailing(tx: Append, afterMs: number): Promise<Alert[]> {
  const due = (await tx.query<StoredRow>(FIND_DUE, [afterMs])).map(storedHealth);
  if (due.length === 0) return [];
  const lanes = due.map(({ destination }) => ({ accountId: destination.accountId, lane: destination.id }));
  const waiting = await countWaiting(tx, lanes);
  saveAlerted(tx, due);
  return due.map(({ destination: { id, accountId, endpointId, origin }, health: { streak } }) => ({
    event: 'destination.failing',
    at: tx.now,
    accountId,
    endpointId,
    origin,
    failingSince: streak?.since,
    lastError: streak?.last.error,
    lastStatusCode: streak?.last.statusCode,
    waiting: waiting.get(id)?.count ?? 0,
  }));
}

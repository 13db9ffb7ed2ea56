import type { Append } from '#event-store';
import { arrayOf, bulk, replacing, type Session } from '#platform';
import { destinationOf, type Destination } from '../projection/destination.js';
import type { DestinationHealth } from '../projection/fold-health.js';

/*
 * `destination_alerts` holds the destinations that have had `destination.failing` and no success since. The clock and a
 * setting decide that, so history cannot give it. It changes only with the health cursor held, in the transaction
 * that records the alert, and `rebuild` leaves it alone.
 */

const COLUMNS = {
  id: 'uuid',
  account_id: 'text',
  origin: 'text',
  failing_since: 'timestamptz',
  alerted_at: 'timestamptz',
} as const;

const upsertAlerted = bulk(
  'upsert-destination-alerts',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO destination_alerts (${names}) SELECT * FROM ${rows}
    ON CONFLICT (id) DO UPDATE SET ${replacing(['failing_since', 'alerted_at'])}`,
);

export function saveAlerted(tx: Append, alerted: readonly DestinationHealth[]): void {
  const rows = alerted.map(({ destination: { id, accountId, endpointId, origin }, health: { streak } }) => ({
    id,
    account_id: endpointId ? null : accountId,
    origin: endpointId ? null : origin,
    failing_since: streak?.since ?? tx.now,
    // Never before the streak's start, or the same streak would look like a new one.
    alerted_at: streak && streak.since > tx.now ? streak.since : tx.now,
  }));
  tx.send(upsertAlerted(rows));
}

export interface Alerted {
  id: string;
  failingSince: Date;
  alertedAt: Date;
}

/** Deletes the rows of those of these destinations that have one, and gives them. */
export async function takeAlerted(tx: Append, ids: readonly string[]): Promise<Alerted[]> {
  if (ids.length === 0) return [];
  return tx.query<Alerted>(
    `DELETE FROM destination_alerts WHERE id = ANY($1::uuid[])
     RETURNING encode(uuid_send(id), 'hex') AS id, failing_since AS "failingSince", alerted_at AS "alertedAt"`,
    [arrayOf('uuid', ids)],
  );
}

/** Of a row `d`: per-request URLs that went unused for so long that health has forgotten their failures. */
const IS_UNUSED = 'd.account_id IS NOT NULL AND NOT EXISTS (SELECT FROM destination_health WHERE id = d.id)';

/** A success there is still a recovery, so the follower must go on looking for one. */
export async function loadAlertedUnused(session: Session): Promise<Destination[]> {
  const rows = await session.query<{ account_id: string; origin: string }>(
    `SELECT account_id, origin FROM destination_alerts AS d WHERE ${IS_UNUSED}`,
  );
  return rows.map(({ account_id, origin }) => destinationOf(account_id, null, origin));
}

/** An origin may never be used again, so the wait for its recovery has an end. */
export const FORGET_UNUSED = `
  DELETE FROM destination_alerts AS d WHERE alerted_at < now() - interval '30 days' AND ${IS_UNUSED}`;

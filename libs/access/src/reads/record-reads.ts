import type { Append, EventStore } from '#event-store';
import { arrayOf, newId, toUuid } from '#platform';
import { appendEvents, type ReadEvent } from '../events.js';

const HOUR_MS = 3_600_000;

/** Gives the things that the key has not read in the last hour. The row's lock lets only one process find that. */
const NOTE_READS = `
  INSERT INTO recent_reads AS r (key_id, thing, read_at)
  SELECT $1, thing, $3 FROM unnest($2::text[]) AS thing ORDER BY thing
  ON CONFLICT (key_id, thing) DO UPDATE SET read_at = excluded.read_at WHERE r.read_at <= $4
  RETURNING thing`;

/** Each read clears away more old rows than it adds, so the table needs no sweep of its own. */
const FORGET_READS = `
  DELETE FROM recent_reads WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM recent_reads WHERE read_at <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED
  ))`;

async function notReadLately(tx: Append, keyId: string, things: readonly string[]): Promise<Set<string>> {
  const hourAgo = new Date(tx.now.getTime() - HOUR_MS);
  const values = [toUuid(keyId), arrayOf('text', [...new Set(things)]), tx.now, hourAgo];
  const rows = await tx.query<{ thing: string }>(NOTE_READS, values);
  if (rows.length > 0) tx.send({ text: FORGET_READS, values: [hourAgo, rows.length + 20] });
  return new Set(rows.map(({ thing }) => thing));
}

function appendRead(tx: Append, event: ReadEvent, accountId: string | null, actor: string): void {
  const stream = newId('see', tx.now);
  appendEvents(tx, [{ ...event, stream, version: 1, accountId, occurredAt: tx.now, actor }]);
}

/** The secret is the account's, unless an endpoint is named. */
export async function recordSecretRead(
  tx: Append,
  keyId: string,
  accountId: string,
  endpointId?: string,
): Promise<void> {
  const unrecorded = await notReadLately(tx, keyId, [endpointId ?? `acct:${accountId}`]);
  if (unrecorded.size > 0) appendRead(tx, { type: 'SecretRead', data: { endpoint_id: endpointId } }, accountId, keyId);
}

/**
 * Records that a key is shown the bytes of these rejected records (`rej_…`), each at most once an hour. Wait for it
 * before answering, so that nothing is shown unrecorded.
 */
export async function recordRawBytesRead(
  store: EventStore,
  keyId: string,
  records: readonly { id: string; accountId: string | null }[],
): Promise<void> {
  if (records.length === 0) return;
  await store.write(async (tx) => {
    const ids = records.map(({ id }) => id);
    const unrecorded = await notReadLately(tx, keyId, ids);
    const byAccount = new Map<string | null, string[]>();
    for (const { id, accountId } of records) {
      if (unrecorded.delete(id)) byAccount.set(accountId, [...(byAccount.get(accountId) ?? []), id]);
    }
    for (const [accountId, message_ids] of byAccount) {
      appendRead(tx, { type: 'RawBytesRead', data: { message_ids } }, accountId, keyId);
    }
  });
}

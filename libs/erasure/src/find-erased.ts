import { dataOf, readFirstEvents } from '#event-store';
import { arrayOf, fromUuid, type Transaction } from '#platform';
import type { PayloadsErased } from './events.js';

/**
 * Those of these messages whose erasure is in history. The table only says which events to read, so a row that
 * somebody put there cannot make a missing payload pass for an erased one.
 */
export async function findErased(tx: Transaction, messageIds: readonly string[]): Promise<Set<string>> {
  if (messageIds.length === 0) return new Set();
  // A GIN index is read only by a bitmap scan, which transactions switch off.
  tx.send({ text: 'SET LOCAL enable_bitmapscan = on' });
  const rows = tx.query<{ id: string }>('SELECT id FROM erasures WHERE message_ids && $1::uuid[]', [
    arrayOf('uuid', messageIds),
  ]);
  tx.send({ text: 'SET LOCAL enable_bitmapscan = off' });
  const streams = (await rows).map(({ id }) => fromUuid('era', id));
  const events = await readFirstEvents(tx, streams);
  const erased = new Set(events.flatMap((event) => dataOf<PayloadsErased>(event).message_ids));
  return new Set(messageIds.filter((id) => erased.has(id)));
}

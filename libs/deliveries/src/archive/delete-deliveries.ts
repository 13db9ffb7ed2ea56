import type { Append } from '#event-store';
import { arrayOf, fromUuid } from '#platform';
import { deleteRows } from '../store/delivery-rows.js';
import { deleteUndelivered } from '../undelivered/undelivered-rows.js';

/**
 * Takes the lock of `lockBodies` without reading the bodies: these messages can neither become due nor be erased until
 * `tx` ends. Gives those that have a body.
 */
export async function holdBodies(tx: Append, messageIds: readonly string[]): Promise<Set<string>> {
  tx.locking('bodies');
  const rows = await tx.query<{ message_id: string }>(
    'SELECT message_id FROM bodies WHERE message_id = ANY($1::uuid[]) ORDER BY message_id FOR UPDATE',
    [arrayOf('uuid', messageIds)],
  );
  return new Set(rows.map(({ message_id }) => fromUuid('msg', message_id)));
}

/** Deletes the rows of finished deliveries whose bodies are held. Bodies and responses stay: only erasure takes those. */
export function deleteDeliveries(tx: Append, messageIds: readonly string[], deliveryIds: readonly string[]): void {
  tx.send(deleteUndelivered(messageIds));
  tx.locking('deliveries');
  tx.send(deleteRows('finished_deliveries', deliveryIds));
}

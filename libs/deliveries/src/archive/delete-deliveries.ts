import type { Append } from '#event-store';
import { arrayOf } from '#platform';
import { deleteBodies } from '../store/bodies.js';
import { deleteRows } from '../store/delivery-rows.js';

/** Takes the lock of `lockBodies` without reading the bodies: nothing can become due for these messages until `tx` ends. */
export function holdBodies(tx: Append, messageIds: readonly string[]): void {
  tx.locking('bodies');
  tx.send({
    text: `SELECT count(*) FROM (
             SELECT FROM bodies WHERE message_id = ANY($1::uuid[]) ORDER BY message_id FOR UPDATE
           ) AS locked`,
    values: [arrayOf('uuid', messageIds)],
  });
}

/** Deletes all that this lib stores of these messages, whose bodies are held and whose deliveries are finished. */
export function deleteDeliveries(tx: Append, messageIds: readonly string[], deliveryIds: readonly string[]): void {
  deleteBodies(tx, messageIds, deliveryIds);
  tx.locking('deliveries');
  tx.send(deleteRows('finished_deliveries', deliveryIds));
}

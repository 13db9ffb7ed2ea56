import { deleteBodies, lockBodies } from '#deliveries';
import { CHUNK, type Append, type BulkAction } from '#event-store';
import { forgetPayloads, readPayloadUse, type MessageUse } from '#messages';
import { clearRejectedRecords } from '#rejected';
import { recordErasure, type Eraser } from './record-erasure.js';

/** Of these messages, those that are not erased. Retry, resend and replay take the same lock before they make anything due. */
export async function lockUnerased(tx: Append, messageIds: readonly string[]): Promise<MessageUse[]> {
  const locked = await lockBodies(tx, messageIds);
  return locked.size === 0 ? [] : readPayloadUse(tx, [...locked.keys()]);
}

/**
 * The part of a walk that erases the bodies, responses and own URLs of messages. It spares those that are `inUse`: with
 * an attempt still due or in flight, or a `batch.completed` still to go to their URL.
 */
export function erasing(by: Eraser): Omit<BulkAction<string, MessageUse>, 'chunks'> {
  return {
    plan: ({ tx }, ids) => lockUnerased(tx, ids),
    apply: (tx, messages) =>
      eraseLocked(
        tx,
        messages.filter(({ inUse }) => !inUse),
        by,
      ),
  };
}

/** For messages whose bodies the caller has locked. */
export function eraseLocked(tx: Append, messages: readonly MessageUse[], by: Eraser): void {
  const ids = messages.map(({ id }) => id);
  tx.send(forgetPayloads(ids));
  deleteBodies(
    tx,
    ids,
    messages.flatMap(({ deliveryIds }) => deliveryIds),
  );
  recordErasure(tx, messages, by);
}

/** Erases the raw bytes of a chunk of rejected messages. Gives how many. */
export async function eraseRejected(
  tx: Append,
  filter: Parameters<typeof clearRejectedRecords>[1],
  by: Eraser,
): Promise<number> {
  const erased = await clearRejectedRecords(tx, filter, CHUNK);
  recordErasure(tx, erased, by);
  return erased.length;
}

import { CHUNK, deleteBodies, lockBodies } from '#deliveries';
import type { Append } from '#event-store';
import { forgetPayloads, readPayloadUse } from '#messages';
import { clearRejectedRecords } from '#rejected';
import { type ErasedMessage, type Eraser, recordErasure } from './record-erasure.js';

export interface ChunkErasure {
  erased: number;
  /** The messages with an attempt still due or in flight, or a `batch.completed` still to go to their URL. */
  spared: string[];
}

/** Erases the bodies, responses and own URLs of those of these messages that have nothing still due. */
export async function eraseMessages(tx: Append, messageIds: readonly string[], by: Eraser): Promise<ChunkErasure> {
  // Retry, resend and replay take this lock before they make anything due, so what is read next stays true.
  const locked = await lockBodies(tx, messageIds);
  if (locked.size === 0) return { erased: 0, spared: [] };

  const messages = await readPayloadUse(tx, [...locked.keys()]);
  const unused = messages.filter(({ inUse }) => !inUse);
  eraseLocked(tx, unused, by);
  return { erased: unused.length, spared: messages.flatMap(({ id, inUse }) => (inUse ? id : [])) };
}

/** For messages whose bodies the caller has locked. */
export function eraseLocked(
  tx: Append,
  messages: readonly (ErasedMessage & { deliveryIds: string[] })[],
  by: Eraser,
): void {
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

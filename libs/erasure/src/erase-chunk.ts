import { deleteBodies, lockBodies } from '#deliveries';
import type { Append } from '#event-store';
import { clearRejectedRecords, readMessageUse } from '#messages';
import { type Eraser, recordErasure } from './record-erasure.js';

/** Few enough that a retry, which waits for the same locks, hardly notices. */
export const MESSAGES_A_CHUNK = 500;

export interface ErasureCount {
  erased: number;
  /** Spared because an attempt is still due or in flight, or a `batch.completed` is still to go to its URL. */
  kept: number;
}

/** Erases the bodies, responses and own URLs of those of these messages that have nothing still due. */
export async function eraseMessages(tx: Append, messageIds: readonly string[], by: Eraser): Promise<ErasureCount> {
  // Retry, resend and replay take this lock before they make anything due, so what is read next stays true.
  const locked = await lockBodies(tx, messageIds);
  if (locked.size === 0) return { erased: 0, kept: 0 };

  const messages = await readMessageUse(tx, [...locked.keys()]);
  const unused = messages.filter(({ inUse }) => !inUse);
  deleteBodies(
    tx,
    unused.map(({ id }) => id),
    unused.flatMap(({ deliveryIds }) => deliveryIds),
  );
  recordErasure(tx, unused, by);
  return { erased: unused.length, kept: messages.length - unused.length };
}

/** Erases the raw bytes of a chunk of rejected messages, of one account or of all. Gives how many. */
export async function eraseRejected(tx: Append, before: Date, accountId: string | null, by: Eraser): Promise<number> {
  const erased = await clearRejectedRecords(tx, { before, accountId }, MESSAGES_A_CHUNK);
  recordErasure(tx, erased, by);
  return erased.length;
}

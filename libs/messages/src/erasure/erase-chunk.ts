import { deleteBodies, DELIVERIES, lockBodies } from '#deliveries';
import type { Append } from '#event-store';
import { arrayOf, firstUuidAt, fromUuid } from '#platform';
import { batchStream } from '../domain/batch.js';
import { ALL_DELIVERY_IDS } from '../store/message-rows.js';
import { type Eraser, recordErasure } from './erasure-events.js';

/** Few enough that a retry, which waits for the same locks, hardly notices. */
export const MESSAGES_A_CHUNK = 500;

export interface ErasureCount {
  erased: number;
  /** Spared because an attempt is still due or in flight, or a `batch.completed` is still to go to its URL. */
  kept: number;
}

interface Candidate {
  id: string;
  account_id: string;
  batch_id: string | null;
  delivery_ids: string[];
  due: boolean;
}

/** The messages whose own URL a derived `batch.completed` has yet to go to. */
async function awaitedByBatches(tx: Append, messages: readonly Candidate[]): Promise<Set<string>> {
  const batches = messages.flatMap(({ account_id, batch_id }) =>
    batch_id === null ? [] : batchStream(account_id, batch_id),
  );
  const rows = await tx.query<{ id: string }>(
    `SELECT url_message_id AS id FROM batches
     WHERE id = ANY($1::uuid[]) AND url_message_id IS NOT NULL AND size IS NOT NULL AND message_id IS NULL`,
    [arrayOf('uuid', batches)],
  );
  return new Set(rows.map(({ id }) => id));
}

/** Erases the bodies, responses and own URLs of those of these messages that have nothing still due. */
export async function eraseMessages(tx: Append, messageIds: readonly string[], by: Eraser): Promise<ErasureCount> {
  // Retry, resend and replay take this lock before they make anything due, so what is read next stays true.
  const locked = await lockBodies(tx, messageIds);
  if (locked.size === 0) return { erased: 0, kept: 0 };

  const candidates = await tx.query<Candidate>(
    `SELECT m.id, m.account_id, m.batch_id, its.delivery_ids,
       EXISTS (SELECT FROM ${DELIVERIES} AS d WHERE id = ANY(its.delivery_ids) AND open OFFSET 0) AS due
     FROM messages AS m, LATERAL (SELECT ${ALL_DELIVERY_IDS} AS delivery_ids OFFSET 0) AS its
     WHERE m.id = ANY($1::uuid[]) ORDER BY m.id`,
    [arrayOf('uuid', [...locked.keys()])],
  );
  const awaited = await awaitedByBatches(tx, candidates);
  const done = candidates.filter(({ id, due }) => !due && !awaited.has(id));
  const erased = done.map(({ id, account_id }) => ({ id: fromUuid('msg', id), accountId: account_id }));
  deleteBodies(
    tx,
    erased.map(({ id }) => id),
    done.flatMap(({ delivery_ids }) => delivery_ids.map((id) => fromUuid('dlv', id))),
  );
  recordErasure(tx, erased, by);
  return { erased: done.length, kept: candidates.length - done.length };
}

/** Erases the raw bytes of a chunk of rejected messages, of one account or of all. Gives how many. */
export async function eraseRejected(tx: Append, before: Date, accountId: string | null, by: Eraser): Promise<number> {
  const rows = await tx.query<{ id: string; account_id: string | null }>(
    `UPDATE rejected_messages SET raw = NULL WHERE id = ANY(ARRAY(
       SELECT id FROM rejected_messages WHERE raw IS NOT NULL AND id < $1 ${accountId === null ? '' : 'AND account_id = $2'}
       ORDER BY id LIMIT ${MESSAGES_A_CHUNK} FOR UPDATE
     )) RETURNING id, account_id`,
    accountId === null ? [firstUuidAt(before)] : [firstUuidAt(before), accountId],
  );
  const erased = rows.map(({ id, account_id }) => ({ id: fromUuid('rej', id), accountId: account_id }));
  recordErasure(tx, erased, by);
  return rows.length;
}

import { DELIVERIES } from '#deliveries';
import { arrayOf, fromUuid, type Session } from '#platform';
import { batchStream } from '../domain/batch.js';
import { ALL_DELIVERY_IDS } from './message-rows.js';

export interface MessageUse {
  id: string;
  accountId: string;
  deliveryIds: string[];
  /** An attempt is still due or in flight, or a derived `batch.completed` is still to go to the message's URL. */
  inUse: boolean;
}

interface Row {
  id: string;
  account_id: string;
  batch_id: string | null;
  delivery_ids: string[];
  due: boolean;
}

/** The messages whose own URL a derived `batch.completed` has yet to go to. */
async function awaitedByBatches(session: Session, messages: readonly Row[]): Promise<Set<string>> {
  const batches = messages.flatMap(({ account_id, batch_id }) =>
    batch_id === null ? [] : batchStream(account_id, batch_id),
  );
  const rows = await session.query<{ id: string }>(
    `SELECT url_message_id AS id FROM batches
     WHERE id = ANY($1::uuid[]) AND url_message_id IS NOT NULL AND size IS NOT NULL AND message_id IS NULL`,
    [arrayOf('uuid', batches)],
  );
  return new Set(rows.map(({ id }) => id));
}

/** Whether each message's body and URL are still needed, in order of id. It stays true while the bodies are locked. */
export async function readMessageUse(session: Session, messageIds: readonly string[]): Promise<MessageUse[]> {
  const rows = await session.query<Row>(
    `SELECT m.id, m.account_id, m.batch_id, its.delivery_ids,
       EXISTS (SELECT FROM ${DELIVERIES} AS d WHERE id = ANY(its.delivery_ids) AND open OFFSET 0) AS due
     FROM messages AS m, LATERAL (SELECT ${ALL_DELIVERY_IDS} AS delivery_ids OFFSET 0) AS its
     WHERE m.id = ANY($1::uuid[]) ORDER BY m.id`,
    [arrayOf('uuid', messageIds)],
  );
  const awaited = await awaitedByBatches(session, rows);
  return rows.map(({ id, account_id, delivery_ids, due }) => ({
    id: fromUuid('msg', id),
    accountId: account_id,
    deliveryIds: delivery_ids.map((uuid) => fromUuid('dlv', uuid)),
    inUse: due || awaited.has(id),
  }));
}

import { arrayOf, fromUuid, type Session } from '#platform';
import type { Message } from './message.dto.js';

/** All the deliveries of the message `m`: those that it began with, then those added later. */
export const ALL_DELIVERY_IDS = `
  m.delivery_ids
    || ARRAY(SELECT id FROM deliveries WHERE message_id = m.id AND source IN ('replay', 'resend') ORDER BY id)`;

const SELECT_MESSAGES = `
  SELECT id, account_id, event, job_id, batch_id, status, reason, detail,
    (${ALL_DELIVERY_IDS})::text[] AS delivery_ids, "timestamp", created_at
  FROM messages m WHERE id = ANY ($1::uuid[]) ORDER BY id DESC`;

/** Newest first. */
export async function readMessages(session: Session, ids: readonly string[]): Promise<Message[]> {
  const rows = await session.query<Message>(SELECT_MESSAGES, [arrayOf('uuid', ids)]);
  return rows.map((row) => ({
    ...row,
    id: fromUuid('msg', row.id),
    delivery_ids: row.delivery_ids.map((id) => fromUuid('dlv', id)),
  }));
}

import { arrayOf, fromUuid, timeOfId, type Session } from '#platform';
import { ALL_DELIVERY_IDS } from '../store/message-rows.js';
import type { Message } from './message.dto.js';

const SELECT_MESSAGES = `
  SELECT id, account_id, event, job_id, batch_id, status, reason, detail,
    (${ALL_DELIVERY_IDS})::text[] AS delivery_ids, "timestamp", warnings::json
  FROM messages m WHERE id = ANY ($1::uuid[]) ORDER BY id DESC`;

type Row = Omit<Message, 'created_at' | 'warnings'> & { warnings: Message['warnings'] | null };

/** Newest first. */
export async function readMessages(session: Session, ids: readonly string[]): Promise<Message[]> {
  const rows = await session.query<Row>(SELECT_MESSAGES, [arrayOf('uuid', ids)]);
  return rows.map((row) => ({
    ...row,
    id: fromUuid('msg', row.id),
    delivery_ids: row.delivery_ids.map((id) => fromUuid('dlv', id)),
    warnings: row.warnings ?? undefined,
    created_at: timeOfId(fromUuid('msg', row.id)),
  }));
}

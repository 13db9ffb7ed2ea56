import { DELIVERIES } from '#deliveries';
import { dataOf, readFirstEvents } from '#event-store';
import { arrayOf, fromUuid, NIL_UUID, timeOfId, type Session } from '#platform';
import { parsePosition, type RecordPosition } from '../domain/provenance.js';
import { ALL_DELIVERY_IDS, FACTS_STREAM } from '../store/message-rows.js';
import type { Message, MessageDelivery } from './message.dto.js';

const SELECT_MESSAGES = `
  SELECT id, account_id, event, job_id, batch_id, status, reason, detail, "timestamp", warnings::json,
    ${FACTS_STREAM} AS stream,    sent.ids::text[] AS delivery_ids,
    (
      SELECT json_agg(
        json_build_object('id', id, 'endpoint_id', nullif(endpoint_id, '${NIL_UUID}'), 'status', status)
        ORDER BY array_position(sent.ids, id)
      )
      FROM ${DELIVERIES} AS d WHERE id = ANY(sent.ids)
    ) AS deliveries
  FROM messages m, LATERAL (SELECT ${ALL_DELIVERY_IDS} AS ids OFFSET 0) AS sent
  WHERE id = ANY ($1::uuid[]) ORDER BY id DESC`;

interface Row extends Omit<Message, 'created_at' | 'source' | 'warnings' | 'deliveries'> {
  stream: string;
  warnings: Message['warnings'] | null;
  deliveries: MessageDelivery[] | null;
}

/** By stream. Nothing is searched by its source, so that is stored only in the event. */
async function readSources(session: Session, streams: string[]): Promise<Map<string, RecordPosition>> {
  const events = await readFirstEvents(session, streams);
  return new Map(
    events.flatMap((event) => {
      const record = dataOf<{ message?: { record?: string } }>(event).message?.record;
      return record ? [[event.stream, parsePosition(record)]] : [];
    }),
  );
}

/** Where a message was in Kafka tells of the installation's volume and topics, which is not for its customers. */
export interface MessageView {
  showSource: boolean;
}

/** Newest first. */
export async function readMessages(session: Session, ids: readonly string[], view: MessageView): Promise<Message[]> {
  const rows = await session.query<Row>(SELECT_MESSAGES, [arrayOf('uuid', ids)]);
  const sources = await readSources(session, view.showSource ? rows.map(({ stream }) => stream) : []);
  return rows.map(({ stream, ...row }) => ({
    ...row,
    id: fromUuid('msg', row.id),
    delivery_ids: row.delivery_ids.map((id) => fromUuid('dlv', id)),
    deliveries: (row.deliveries ?? []).map(({ id, endpoint_id, status }) => ({
      id: fromUuid('dlv', id),
      endpoint_id: endpoint_id && fromUuid('ep', endpoint_id),
      status,
    })),
    source: sources.get(stream) ?? null,
    warnings: row.warnings ?? undefined,
    created_at: timeOfId(fromUuid('msg', row.id)),
  }));
}

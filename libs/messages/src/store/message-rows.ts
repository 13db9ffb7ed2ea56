import { DELIVERIES, type Envelope, type RequestedEvent } from '#deliveries';
import { havingObject } from '#event-store';
import { arrayOf, bulk, fromUuid, replacing, toUuid, type Session } from '#platform';
import type { MessageSkipped, SkipReason } from '../domain/message.js';
import { dedupKeys } from './dedup-keys.js';

export type SkippedEvent = Envelope & { type: 'MessageSkipped'; data: MessageSkipped };

const COLUMNS = {
  id: 'uuid',
  dedup_key: 'uuid',
  timestamp: 'timestamptz',
  item_events: 'bool',
  own_url: 'bool',
  test: 'bool',
  account_id: 'text',
  status: 'text',
  event: 'text',
  job_id: 'text',
  batch_id: 'text',
  reason: 'text',
  detail: 'text',
  warnings: 'text',
  delivery_ids: 'text',
} as const;

export interface MessageRow {
  id: string;
  dedup_key: string;
  timestamp: Date;
  item_events: boolean | null;
  own_url: boolean;
  test: boolean;
  account_id: string;
  status: 'accepted' | 'skipped';
  event: string;
  job_id: string | null;
  batch_id: string | null;
  reason: SkipReason | null;
  detail: string | null;
  /** As JSON. */
  warnings: string | null;
  /** As an array literal, since unnest cannot yield arrays. Null for one delivery with the message's own digits. */
  delivery_ids: string | null;
}

/** The deliveries that the message `m` began with. */
export const FIRST_DELIVERY_IDS = 'coalesce(m.delivery_ids, ARRAY[m.id])';

/** All the deliveries of the message `m`: those that it began with, then those added later. */
export const ALL_DELIVERY_IDS = `
  ${FIRST_DELIVERY_IDS} || ARRAY(SELECT id FROM ${DELIVERIES} AS d WHERE added_to = m.id ORDER BY id)`;

/** The stream whose first event carries the facts of the message `m`. */
export const FACTS_STREAM = `
  CASE WHEN m.status = 'skipped' THEN 'msg_' ELSE 'dlv_' END ||
  encode(uuid_send(coalesce(m.delivery_ids[1], m.id)), 'hex')`;

/** SQL for the messages of a job, in a form that only `messages_by_job` can serve. */
export function isOfJob(jobId: string): string {
  return `job_id IS NOT NULL AND hashtext(job_id) = hashtext(${jobId}) AND job_id = ${jobId}`;
}

/** The row that an event gives, if it is a message's first. */
export function messageRow(first: RequestedEvent | SkippedEvent): MessageRow | null {
  const { accountId, data } = first;
  const facts = data.message;
  if (!facts) return null;
  const skipped = first.type === 'MessageSkipped' ? first.data : null;
  const requested = first.type === 'DeliveryRequested' ? first.data : null;
  const deliveryIds = requested ? (requested.message?.delivery_ids ?? [first.stream]) : [];
  const id = toUuid(requested?.message_id ?? first.stream);
  const firstIds = deliveryIds.map(toUuid).join(',');
  return {
    id,
    dedup_key: dedupKeys(accountId, data, facts).own,
    timestamp: new Date(facts.timestamp),
    item_events: facts.item_events ?? null,
    own_url: requested ? requested.endpoint_id === undefined : skipped?.own_url === true,
    test: requested?.source === 'test',
    account_id: accountId,
    status: skipped ? 'skipped' : 'accepted',
    event: data.event,
    job_id: data.job_id ?? null,
    batch_id: data.batch_id ?? null,
    reason: skipped?.reason ?? null,
    detail: skipped?.detail ?? null,
    warnings: facts.warnings ? JSON.stringify(facts.warnings) : null,
    delivery_ids: firstIds === id ? null : `{${firstIds}}`,
  };
}

function insertSql({ rows, names }: { rows: string; names: string }): string {
  return `INSERT INTO messages (${names}) SELECT ${names}::uuid[] FROM ${rows}`;
}

/** Fails if a key is taken, by an archived message too. */
export const insertMessages = bulk('insert-messages', COLUMNS, insertSql);

/** Gives the keys that were new. Sorted, so that two commands with the same messages cannot deadlock. */
export const insertNewMessages = bulk(
  'insert-new-messages',
  COLUMNS,
  (parts) => `
    ${insertSql(parts)}
    WHERE NOT EXISTS (SELECT FROM archived_messages WHERE dedup_key = r.dedup_key OFFSET 0) ORDER BY dedup_key
    ON CONFLICT (dedup_key) DO NOTHING RETURNING encode(uuid_send(dedup_key), 'hex') AS key`,
);

export const upsertMessages = bulk(
  'upsert-messages',
  COLUMNS,
  (parts) => `${insertSql(parts)} ON CONFLICT (id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}`,
);

export interface MessageIds {
  id: string;
  deliveryIds: string[];
}

/** The ids that messages began with, by the value looked up. Of archived ones, only a `batch.completed` is found by id. */
export async function findMessageIds(
  session: Session,
  column: 'id' | 'dedup_key',
  values: readonly string[],
): Promise<Map<string, MessageIds>> {
  const rows = await session.query<{ found: string; id: string; delivery_ids: string[] }>({
    name: `find-message-ids-by-${column}`,
    text: `SELECT encode(uuid_send(${column}), 'hex') AS found, id, ${FIRST_DELIVERY_IDS} AS delivery_ids
           FROM (
             SELECT id, dedup_key, delivery_ids FROM messages UNION ALL
             SELECT id, dedup_key, delivery_ids FROM archived_messages ${column === 'id' ? 'WHERE completes_batch' : ''}
           ) AS m WHERE ${column} = ANY($1::uuid[])`,
    values: [arrayOf('uuid', values)],
  });
  return new Map(
    rows.map((row) => [
      row.found,
      { id: fromUuid('msg', row.id), deliveryIds: row.delivery_ids.map((id) => fromUuid('dlv', id)) },
    ]),
  );
}

/** Exactly one event carries a message's own facts, however often the message is delivered, replayed or resent. */
export const BEGINS_MESSAGE = havingObject(['DeliveryRequested', 'MessageSkipped'], 'message');

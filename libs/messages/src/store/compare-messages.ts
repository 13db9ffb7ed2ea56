import { compareMissed, type RequestedEvent } from '#deliveries';
import {
  byId,
  Comparison,
  difference,
  foldStreams,
  dataOf,
  readFirstEvents,
  streamExists,
  within,
  type Section,
} from '#event-store';
import { arrayOf, fromUuid, type Transaction } from '#platform';
import { keepsPayload } from '../domain/message.js';
import { messageRow, upsertMessages, type MessageRow, type SkippedEvent } from './message-rows.js';

/**
 * A message that was published again while `messages` lacked its row is in history twice, and only one row can hold
 * the dedup key. The other is keyed by its own id.
 */
async function yieldingTakenKeys(tx: Transaction, rows: readonly MessageRow[]): Promise<MessageRow[]> {
  if (rows.length === 0) return [];
  const keys = rows.map((row) => row.dedup_key);
  const found = await tx.query<Pick<MessageRow, 'id' | 'dedup_key'>>({
    name: 'find-dedup-keys',
    text: `SELECT id, dedup_key FROM messages WHERE dedup_key = ANY($1::uuid[])
           UNION ALL SELECT id, dedup_key FROM archived_messages WHERE dedup_key = ANY($1::uuid[])`,
    values: [arrayOf('uuid', keys)],
  });
  const holders = byId(found, 'dedup_key', ['id']);
  return rows.map((row) => {
    const holder = holders.get(row.dedup_key) ?? row;
    holders.set(row.dedup_key, holder);
    return holder.id === row.id ? row : { ...row, dedup_key: row.id };
  });
}

/** The live path never changes a message's row, so it needs no lock. */
async function compareMessages(
  tx: Transaction,
  expected: readonly MessageRow[],
  comparison: Comparison,
): Promise<void> {
  const ids = expected.map(({ id }) => id);
  const rows = await tx.query<MessageRow>({
    name: 'read-messages-to-compare',
    text: `SELECT id, dedup_key, "timestamp", item_events, own_url, test, account_id, status, event, job_id,
             batch_id, reason, detail, warnings, replace(delivery_ids::text, '-', '') AS delivery_ids
           FROM messages WHERE id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids)],
  });
  const stored = byId(rows, 'id', ['dedup_key']);
  const suspects = expected.filter((row) => difference(row, stored.get(row.id)));
  const wrong = (await yieldingTakenKeys(tx, suspects)).filter((row) => {
    const found = difference(row, stored.get(row.id));
    if (found) comparison.drift.push(`The messages row of ${fromUuid('msg', row.id)} ${found}.`);
    return found;
  });
  // The key's holder may itself be a wrong row that this pass has yet to reach.
  comparison.unsettled ||= wrong.some(({ id, dedup_key }) => id === dedup_key);
  if (wrong.length > 0) comparison.repairs.push(() => tx.send(upsertMessages(wrong)));
}

/** Given the `DeliveryRequested` events that begin messages. */
export function compareAcceptedMessages(
  tx: Transaction,
  firsts: readonly RequestedEvent[],
  comparison: Comparison,
): Promise<void> {
  const expected = firsts.flatMap((event) => messageRow(event) ?? []);
  return compareMessages(tx, expected, comparison);
}

/** A message that got no delivery has a `msg_` stream of one event. */
export const skippedMessagesSection: Section = {
  name: 'skipped messages',
  prefix: 'msg',
  tables: {},
  async compare({ tx }, range, comparison) {
    const evolve = (_: unknown, event: SkippedEvent): { row: MessageRow | null; event: SkippedEvent } => ({
      row: messageRow(event),
      event,
    });
    const { states } = await foldStreams(tx, range, { prefix: 'msg', evolve }, comparison);
    for (const { event } of states.values()) {
      if (!keepsPayload(event.data)) continue;
      const { body_sha256: sha256, url_sha256: urlSha256 } = event.data;
      comparison.digests.push({ kind: 'body', messageId: event.stream, sha256, urlSha256 });
    }
    const rows = [...states.values()].flatMap(({ row }) => row ?? []);
    await compareMessages(tx, rows, comparison);
    const events = [...states.values()].map(({ event }) => event);
    await compareMissed(tx, events, comparison);
  },
};

/** Rows that neither kind of stream accounts for. */
export const strayMessagesSection: Section = {
  name: 'messages',
  tables: { messages: 'id' },

  async compare({ tx }, range, comparison) {
    // A stream with the message's own digits settles it. Otherwise its first delivery must say that it carries it.
    const doubtful = await tx.query<{ id: string; delivery_id: string | null }>(
      `SELECT id, delivery_ids[1] AS delivery_id FROM messages AS m, encode(uuid_send(m.id), 'hex') AS digits
       WHERE ${within('id')} AND NOT ${streamExists(`CASE WHEN delivery_ids IS NULL THEN 'dlv_' ELSE 'msg_' END || digits`)}`,
      [range.after, range.last],
    );
    const deliveryIds = doubtful.flatMap(({ delivery_id }) => (delivery_id ? fromUuid('dlv', delivery_id) : []));
    const firsts = await readFirstEvents(tx, deliveryIds);
    const carried = new Set(firsts.map((event) => dataOf<RequestedEvent['data']>(event).message_id));
    const ids = doubtful.flatMap(({ id }) => (carried.has(fromUuid('msg', id)) ? [] : id));
    const drift = ids.map((id) => `The messages row of ${fromUuid('msg', id)} has no basis in the events.`);
    comparison.note(drift, () => tx.send({ text: 'DELETE FROM messages WHERE id = ANY($1::uuid[])', values: [ids] }));
  },
};

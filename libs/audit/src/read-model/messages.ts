import { messageRow, type MessageRow, type SkippedEvent, upsertMessages } from '#messages';
import { arrayOf, fromUuid, type Transaction } from '#platform';
import { byId, difference } from './compare-rows.js';
import { foldStreams } from './fold-streams.js';
import { Comparison, type Section, within } from './section.js';

/**
 * A message that was published again while `messages` lacked its row is in history twice, and only one row can hold
 * the dedup key. The other is keyed by its own id.
 */
async function yieldingTakenKeys(tx: Transaction, rows: readonly MessageRow[]): Promise<MessageRow[]> {
  if (rows.length === 0) return [];
  const found = await tx.query<Pick<MessageRow, 'id' | 'dedup_key'>>({
    name: 'find-dedup-keys',
    text: 'SELECT id, dedup_key FROM messages WHERE dedup_key = ANY($1::uuid[])',
    values: [
      arrayOf(
        'uuid',
        rows.map((row) => row.dedup_key),
      ),
    ],
  });
  const holders = byId(found, 'dedup_key', ['id']);
  return rows.map((row) => {
    const holder = holders.get(row.dedup_key) ?? row;
    holders.set(row.dedup_key, holder);
    return holder.id === row.id ? row : { ...row, dedup_key: row.id };
  });
}

/** The live path never changes a message's row, so it needs no lock. */
export async function compareMessages(
  tx: Transaction,
  expected: readonly MessageRow[],
  comparison: Comparison,
): Promise<void> {
  const rows = await tx.query<MessageRow>({
    name: 'read-messages-to-compare',
    text: `SELECT id, dedup_key, created_at, "timestamp", item_events, own_url, test, account_id, status, event, job_id,
             batch_id, reason, detail, replace(delivery_ids::text, '-', '') AS delivery_ids
           FROM messages WHERE id = ANY($1::uuid[])`,
    values: [
      arrayOf(
        'uuid',
        expected.map(({ id }) => id),
      ),
    ],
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

/** A message that got no delivery has a `msg_` stream of one event. */
export const skippedMessagesSection: Section = {
  name: 'skipped messages',
  prefix: 'msg',
  tables: {},
  async compare({ tx }, range) {
    const comparison = new Comparison();
    const evolve = (_: unknown, event: SkippedEvent): { row: MessageRow | null; event: SkippedEvent } => ({
      row: messageRow(event),
      event,
    });
    const { states } = await foldStreams(tx, range, { prefix: 'msg', evolve }, comparison);
    for (const { event } of states.values()) {
      const { body_sha256: sha256, url_sha256: urlSha256 } = event.data;
      comparison.digests.push({ kind: 'body', messageId: event.stream, sha256, urlSha256 });
    }
    await compareMessages(
      tx,
      [...states.values()].flatMap(({ row }) => row ?? []),
      comparison,
    );
    return comparison;
  },
};

/** Rows that neither kind of stream accounts for. A delivery that was compared already is the quickest witness. */
export const strayMessagesSection: Section = {
  name: 'messages',
  tables: { messages: 'id' },
  async compare({ tx }, range) {
    const comparison = new Comparison();
    const rows = await tx.query<{ id: string }>(
      `SELECT id FROM messages AS m, LATERAL (SELECT encode(uuid_send(m.id), 'hex') AS hex) AS own
       WHERE ${within('id')} AND CASE
         WHEN (SELECT message_id FROM deliveries WHERE id = m.delivery_ids[1]) = m.id THEN false
         WHEN (SELECT true FROM events WHERE stream = 'msg_' || own.hex AND version = 1) THEN false
         ELSE coalesce((
           SELECT strpos(data, own.hex) = 0 FROM events
           WHERE stream = 'dlv_' || encode(uuid_send(m.delivery_ids[1]), 'hex') AND version = 1
         ), true)
       END`,
      [range.after, range.last],
    );
    const ids = rows.map(({ id }) => id);
    comparison.drift.push(...ids.map((id) => `The messages row of ${fromUuid('msg', id)} has no basis in the events.`));
    if (ids.length === 0) return comparison;
    comparison.repairs.push(() => tx.send({ text: 'DELETE FROM messages WHERE id = ANY($1::uuid[])', values: [ids] }));
    return comparison;
  },
};

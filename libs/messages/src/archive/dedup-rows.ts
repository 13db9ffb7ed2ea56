import type { RequestedEvent } from '#deliveries';
import { byId, findWrongRows, streamsOf, type ArchivedStream, type Remnant } from '#event-store';
import { arrayOf, bulk, fromUuid, replacing, type Transaction } from '#platform';
import { messageRow, type SkippedEvent } from '../store/message-rows.js';

const COLUMNS = {
  dedup_key: 'uuid',
  id: 'uuid',
  segment: 'int',
  completes_batch: 'bool',
  delivery_ids: 'text',
} as const;

interface DedupRow {
  dedup_key: string;
  id: string;
  segment: number;
  completes_batch: boolean;
  /** As in `MessageRow`. */
  delivery_ids: string | null;
}

/**
 * A message that was published again while `messages` lacked its row is in history twice. The earlier one keeps the
 * key, in whichever order they leave.
 */
const saveDedupRows = bulk(
  'save-dedup-rows',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO archived_messages AS m (${names})
    SELECT DISTINCT ON (dedup_key) ${names}::uuid[] FROM ${rows} ORDER BY dedup_key, id
    ON CONFLICT (dedup_key) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))} WHERE excluded.id <= m.id`,
);

function dedupRows(streams: readonly ArchivedStream[]): DedupRow[] {
  const firsts = streams.map((stream) => ({ ...stream, events: stream.events.slice(0, 1) }));
  return [...streamsOf<RequestedEvent>('dlv', firsts), ...streamsOf<SkippedEvent>('msg', firsts)].flatMap(
    ({ segment, events: [first] }) => {
      const row = first && messageRow(first);
      if (!row) return [];
      const { dedup_key, id, delivery_ids } = row;
      return { dedup_key, id, segment, completes_batch: row.event === 'batch.completed', delivery_ids };
    },
  );
}

async function readRows(tx: Transaction, where: string, values: unknown[]): Promise<Map<string, DedupRow>> {
  const rows = await tx.query<DedupRow>(
    `SELECT dedup_key, id, segment, completes_batch, replace(delivery_ids::text, '-', '') AS delivery_ids
     FROM archived_messages WHERE ${where}`,
    values,
  );
  return byId(rows, 'dedup_key', ['id']);
}

/** What lets a duplicate be recognised, with its ids, after its original has left. */
export const archivedMessages: Remnant = {
  keep(tx, streams) {
    const rows = dedupRows(streams);
    if (rows.length > 0) tx.send(saveDedupRows(rows));
  },

  async compare({ tx }, { from, to }, streams, comparison) {
    const latestFirst = dedupRows(streams).sort((a, b) => (a.id < b.id ? 1 : -1));
    const expected = new Map(latestFirst.map((row) => [row.dedup_key, row]));
    const stored = await readRows(tx, 'segment BETWEEN $1 AND $2', [from, to]);
    const lacking = [...expected.keys()].filter((key) => !stored.has(key));
    // Whether the earlier holder of a key is genuine is checked with its own segment.
    for (const [key, holder] of await readRows(tx, 'dedup_key = ANY($1::uuid[])', [arrayOf('uuid', lacking)])) {
      if (holder.id < (expected.get(key)?.id ?? '')) expected.delete(key);
    }
    const wrong = findWrongRows(expected, stored);
    const drift = wrong.map(({ id: key, found }) => {
      const row = expected.get(key) ?? stored.get(key);
      return `The archived_messages row of ${fromUuid('msg', row?.id ?? key)} ${found}.`;
    });
    comparison.note(drift, () => {
      const keys = wrong.map(({ id }) => id);
      tx.send({ text: 'DELETE FROM archived_messages WHERE dedup_key = ANY($1::uuid[])', values: [keys] });
      tx.send(saveDedupRows(wrong.flatMap((one) => one.expected ?? [])));
    });
  },
};

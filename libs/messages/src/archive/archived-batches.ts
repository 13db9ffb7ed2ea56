import { byId, findWrongRows, readStreams, streamsNotEndedBy, streamsOf } from '#event-store';
import type { ArchivedStream, ChooseLeaving, Remnant, SegmentRange } from '#event-store';
import { arrayOf, bulk, fromUuid, NIL_UUID, toUuid, type Transaction } from '#platform';
import { evolveBatch, type Batch, type BatchFact } from '../domain/batch.js';
import { batchRow, lockBatches, upsertBatches, type ArchivedBatchRow } from '../store/batch-rows.js';

/** Intake waits for these batches' locks, which they share with others. */
const BATCHES_A_STEP = 100;
const EVENTS_A_STEP = 10_000;

/** The events of a completed batch leave. Its row stays, so that it is never completed twice. */
export const leavingBatches: ChooseLeaving = async (tx, { horizon, after, locking }) => {
  const rows = await tx.query<{ id: string; created_at: Date; version: number }>(
    `SELECT id, created_at, version FROM batches
     WHERE message_id IS NOT NULL AND archived_in IS NULL AND (created_at, id) > ($1, $2) AND created_at < $3
     ORDER BY created_at, id LIMIT ${BATCHES_A_STEP}`,
    [...(after?.split(' ') ?? ['-infinity', NIL_UUID]), horizon.before],
  );
  let room = EVENTS_A_STEP;
  const taken = rows.filter(({ version }, i) => (room -= version) >= 0 || i === 0);
  const completed = taken.map(({ id }) => fromUuid('bat', id));
  // A late item would add an event.
  if (locking && completed.length > 0) await lockBatches(tx, completed);
  const tooNew = await streamsNotEndedBy(tx, completed, horizon.upTo);
  const streams = completed.filter((id) => !tooNew.has(id));
  const last = taken.at(-1);
  return {
    count: streams.length,
    streams,
    next: last ? `${last.created_at.toJSON()} ${last.id}` : null,
    deleteRows() {},
  };
};

const markArchived = bulk(
  'mark-archived-batches',
  { id: 'uuid', archived_in: 'int' },
  ({ rows }) => `UPDATE batches AS b SET archived_in = r.archived_in FROM ${rows} WHERE b.id = ANY(ARRAY[r.id])`,
);

/** Items can arrive after a batch's events have left. Their events stay in the table, and go on from the archived ones. */
async function expectedRows(
  tx: Transaction,
  streams: readonly ArchivedStream[],
): Promise<Map<string, ArchivedBatchRow>> {
  const archived = streamsOf<BatchFact>('bat', streams);
  const late = await readStreams<BatchFact>(
    tx,
    archived.map(({ name }) => name),
  );
  const expected = new Map<string, ArchivedBatchRow>();
  for (const { name, segment, events } of archived) {
    const later = late.filter(({ stream, version }) => stream === name && version > events.length);
    const batch = [...events, ...later].reduce<Batch | null>(evolveBatch, null);
    if (batch) expected.set(toUuid(name), { ...batchRow(batch), archived_in: segment });
  }
  return expected;
}

async function storedRows(tx: Transaction, { from, to }: SegmentRange): Promise<Map<string, ArchivedBatchRow>> {
  const rows = await tx.query<ArchivedBatchRow>('SELECT * FROM batches WHERE archived_in BETWEEN $1 AND $2', [
    from,
    to,
  ]);
  return byId(rows, 'id', ['url_message_id', 'message_id']);
}

/** The live comparison passes over a row that has `archived_in`. This one folds it from the archive instead. */
export const archivedBatches: Remnant = {
  keep(tx, streams) {
    const rows = streams.flatMap(({ name, segment }) =>
      name.startsWith('bat_') ? { id: name, archived_in: segment } : [],
    );
    if (rows.length > 0) tx.send(markArchived(rows));
  },

  async compare({ tx, locking }, range, streams, comparison) {
    const batches = streams.flatMap(({ name }) => (name.startsWith('bat_') ? name : []));
    if (locking && batches.length > 0) await lockBatches(tx, batches);
    const [stored, expected] = [await storedRows(tx, range), await expectedRows(tx, streams)];
    const wrong = findWrongRows(expected, stored);
    const drift = wrong.map(({ id, found }) => `The batches row of the archived bat_${id} ${found}.`);
    comparison.note(drift, () => {
      const rows = wrong.flatMap((one) => one.expected ?? []);
      tx.send(upsertBatches(rows));
      tx.send(markArchived(rows));
      // Unmarked, a row that belongs to no archived stream is for the live comparison to put right or remove.
      const strays = wrong.flatMap((one) => (one.expected ? [] : one.id));
      tx.send({
        text: 'UPDATE batches SET archived_in = NULL WHERE id = ANY($1::uuid[])',
        values: [arrayOf('uuid', strays)],
      });
    });
  },
};

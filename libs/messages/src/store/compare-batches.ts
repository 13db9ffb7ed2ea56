import {
  byId,
  Comparison,
  findWrongRows,
  foldStreams,
  within,
  type IdRange,
  type Section,
  type WrongRow,
} from '#event-store';
import { arrayOf, type Transaction } from '#platform';
import { evolveBatch } from '../domain/batch.js';
import { batchRow, lockBatches, upsertBatches, type ArchivedBatchRow, type BatchRow } from './batch-rows.js';

async function findWrong(tx: Transaction, range: IdRange, comparison: Comparison): Promise<WrongRow<BatchRow>[]> {
  const rows = await tx.query<ArchivedBatchRow>(`SELECT * FROM batches WHERE ${within('id')}`, [
    range.after,
    range.last,
  ]);
  const stored = byId(rows, 'id', ['url_message_id', 'message_id']);
  const except = rows.flatMap(({ id, archived_in }) => (archived_in === null ? [] : id));
  const fold = { prefix: 'bat', evolve: evolveBatch, except } as const;
  const { states, passedOver } = await foldStreams(tx, range, fold, comparison);
  return findWrongRows(new Map([...states].map(([id, batch]) => [id, batchRow(batch)])), stored, passedOver);
}

/** Each `bat_` stream gives a row in `batches`. */
export const batchesSection: Section = {
  name: 'batches',
  prefix: 'bat',
  tables: { batches: 'id' },
  async compare({ tx, locking }, range, comparison) {
    let wrong = await findWrong(tx, range, comparison);
    if (locking && wrong.length > 0) {
      // Batches share their locks, so only those that look wrong are locked, and then looked at again.
      const locked = new Set(wrong.map(({ id }) => id));
      await lockBatches(tx, [...locked]);
      wrong = (await findWrong(tx, range, new Comparison())).filter(({ id }) => locked.has(id));
    }
    const drift = wrong.map(({ id, found }) => `The batches row of bat_${id} ${found}.`);
    comparison.note(drift, () => {
      const stray = wrong.flatMap(({ id, expected }) => (expected ? [] : id));
      tx.send(upsertBatches(wrong.flatMap(({ expected }) => expected ?? [])));
      tx.send({ text: 'DELETE FROM batches WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', stray)] });
    });
  },
};

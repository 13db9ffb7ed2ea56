import { byId, findWrongRows, foldStreams, lastPosition, within, type Envelope, type Section } from '#event-store';
import { arrayOf } from '#platform';
import { erasureRow, saveErasures, type ErasureRow } from './erasure-rows.js';
import type { ErasureFact } from './events.js';

const READ_ROWS = `
  SELECT id, replace(array_to_string(message_ids, ','), '-', '') AS message_ids FROM erasures WHERE ${within('id')}`;

function evolve(_: ErasureRow | null, { stream, data }: Envelope & ErasureFact): ErasureRow {
  return erasureRow(stream, data);
}

/** Each `era_` stream gives a row in `erasures`. The live path never changes a row, so nothing needs a lock. */
export const erasuresSection: Section = {
  name: 'erasures',
  prefix: 'era',
  tables: { erasures: 'id' },
  async compare({ tx }, range, comparison) {
    const horizon = await lastPosition(tx);
    const stored = byId(await tx.query<ErasureRow>(READ_ROWS, [range.after, range.last]), 'id', []);
    const { states, passedOver } = await foldStreams(tx, range, { prefix: 'era', evolve, horizon }, comparison);
    const wrong = findWrongRows(states, stored, passedOver);
    const drift = wrong.map(({ id, expected, found }) => {
      // Where both exist, the difference would quote two lists of hundreds of ids.
      const brief = expected && stored.has(id) ? 'has other message_ids than its event' : found;
      return `The erasures row of era_${id} ${brief}.`;
    });
    comparison.note(drift, () => {
      const stray = wrong.flatMap(({ id, expected }) => (expected ? [] : id));
      tx.send(saveErasures(wrong.flatMap(({ expected }) => expected ?? [])));
      tx.send({ text: 'DELETE FROM erasures WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', stray)] });
    });
  },
};

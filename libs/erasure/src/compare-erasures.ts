import {
  byId,
  Comparison,
  difference,
  foldStreams,
  lastPosition,
  within,
  type Envelope,
  type Section,
} from '#event-store';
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
  async compare({ tx }, range) {
    const comparison = new Comparison();
    const horizon = await lastPosition(tx);
    const stored = byId(await tx.query<ErasureRow>(READ_ROWS, [range.after, range.last]), 'id', []);
    const { states, passedOver } = await foldStreams(tx, range, { prefix: 'era', evolve, horizon }, comparison);
    const wrong: string[] = [];
    for (const id of new Set([...states.keys(), ...stored.keys()])) {
      const found = !passedOver.has(id) && difference(states.get(id) ?? null, stored.get(id));
      if (!found) continue;
      wrong.push(id);
      // Where both exist, the difference would quote two lists of hundreds of ids.
      const brief = states.has(id) && stored.has(id) ? 'has other message_ids than its event' : found;
      comparison.drift.push(`The erasures row of era_${id} ${brief}.`);
    }
    if (wrong.length === 0) return comparison;
    comparison.repairs.push(() => {
      const stray = wrong.filter((id) => !states.has(id));
      tx.send(saveErasures(wrong.flatMap((id) => states.get(id) ?? [])));
      tx.send({ text: 'DELETE FROM erasures WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', stray)] });
    });
    return comparison;
  },
};

import { byId, Comparison, difference, foldStreams, within, type Envelope, type Section } from '#event-store';
import type { EventTypeSavedFact } from './event-type.js';
import { deleteRow, lockTypes, saveRow, typeRow, type TypeRow } from './type-rows.js';

/** Each `typ_` stream gives a row in `event_types`. */
export const eventTypesSection: Section = {
  name: 'event types',
  prefix: 'typ',
  tables: { event_types: 'id' },
  async compare({ tx, locking }, range) {
    if (locking) lockTypes(tx);
    const comparison = new Comparison();
    const rows = await tx.query<TypeRow>(`SELECT * FROM event_types WHERE ${within('id')}`, [range.after, range.last]);
    const stored = byId(rows, 'id', []);
    const evolve = (_before: TypeRow | null, event: Envelope & EventTypeSavedFact): TypeRow => typeRow(event);
    const { states, passedOver } = await foldStreams(tx, range, { prefix: 'typ', evolve }, comparison);
    for (const id of new Set([...stored.keys(), ...states.keys()])) {
      const expected = states.get(id) ?? null;
      const found = !passedOver.has(id) && difference(expected, stored.get(id));
      if (!found) continue;
      comparison.drift.push(`The event_types row of typ_${id} ${found}.`);
      comparison.repairs.push(() => (expected ? saveRow(tx, expected) : deleteRow(tx, id)));
    }
    return comparison;
  },
};

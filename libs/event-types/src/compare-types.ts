import { byId, findWrongRows, foldStreams, within, type Envelope, type Section } from '#event-store';
import type { EventTypeSavedFact } from './event-type.js';
import { deleteRow, lockTypes, saveRow, typeRow, type TypeRow } from './type-rows.js';

/** Each `typ_` stream gives a row in `event_types`. */
export const eventTypesSection: Section = {
  name: 'event types',
  prefix: 'typ',
  tables: { event_types: 'id' },
  async compare({ tx, locking }, range, comparison) {
    if (locking) lockTypes(tx);
    const rows = await tx.query<TypeRow>(`SELECT * FROM event_types WHERE ${within('id')}`, [range.after, range.last]);
    const stored = byId(rows, 'id', []);
    const evolve = (_before: TypeRow | null, event: Envelope & EventTypeSavedFact): TypeRow => typeRow(event);
    const { states, passedOver } = await foldStreams(tx, range, { prefix: 'typ', evolve }, comparison);
    for (const { id, expected, found } of findWrongRows(states, stored, passedOver)) {
      comparison.note([`The event_types row of typ_${id} ${found}.`], () =>
        expected ? saveRow(tx, expected) : deleteRow(tx, id),
      );
    }
  },
};

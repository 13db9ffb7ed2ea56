import { firstUuidAt, type Database } from '#platform';
import type { IdRange, Section } from './section.js';

const EVENTS_A_RANGE = 1000;
const ROWS_A_RANGE = 1000;
const [LOWEST, HIGHEST] = ['0'.repeat(32), 'f'.repeat(32)];

/**
 * Cuts all ids into ranges that hold few enough events, and few enough rows, whichever of them may be missing.
 * With `since`, it leaves out older ids, unless they are batches', which do not begin with a time.
 */
export async function* idRanges(
  database: Database,
  { prefix, tables }: Section,
  since?: Date,
): AsyncGenerator<IdRange> {
  const ends = Object.entries(tables).map(
    ([table, id]) => `(
      SELECT encode(uuid_send(id), 'hex') FROM (
        SELECT ${id} AS id FROM ${table} WHERE ${id} > $1::text::uuid ORDER BY 1 OFFSET ${ROWS_A_RANGE} LIMIT 1
      ) AS nth)`,
  );
  if (prefix) {
    ends.push(`(
      SELECT substring(stream FROM '^${prefix}_([0-9a-f]{32})$') FROM (
        SELECT stream FROM events WHERE stream > '${prefix}_' || $1::text AND stream <= '${prefix}_${HIGHEST}'
        ORDER BY stream OFFSET ${EVENTS_A_RANGE} LIMIT 1
      ) AS nth)`);
  }
  const text = `SELECT least(${ends.map((end) => `${end} COLLATE "C"`).join(', ')}) AS last`;
  for (let after = since && prefix !== 'bat' ? firstUuidAt(since) : LOWEST; after !== HIGHEST;) {
    const [row] = await database.run<{ last: string | null }>({ text, values: [after] });
    const last = row?.last ?? HIGHEST;
    yield { after, last };
    after = last;
  }
}

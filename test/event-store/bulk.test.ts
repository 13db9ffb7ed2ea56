import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arrayOf } from '#platform';
import { connect, createDatabase } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const VALUES = {
  uuid: fc.uuid().map((uuid) => uuid.replaceAll('-', '')),
  text: fc.string({ unit: 'grapheme' }).filter((text) => !text.includes('\0')),
  int: fc.integer(),
  bool: fc.boolean(),
  timestamptz: fc.date({ min: new Date('1970-01-01'), max: new Date('2200-01-01'), noInvalidDate: true }),
  bytea: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
};

describe.skipIf(lacks('postgres'))('an array in the binary format', () => {
  it.each(Object.keys(VALUES) as (keyof typeof VALUES)[])('reaches Postgres whole, as %s[]', async (type) => {
    const client = await connect((await createDatabase()).url);
    const runs = fc.array(fc.tuple(fc.option<unknown>(VALUES[type]), fc.integer({ min: 1, max: 3 })));
    const column = type === 'uuid' ? "replace(value::text, '-', '')" : 'value';

    await fc.assert(
      fc.asyncProperty(runs, async (repeats) => {
        const values = repeats.flatMap(([value, times]) => Array(times).fill(value));
        const { rows } = await client.query(`SELECT ${column} AS value FROM unnest($1::${type}[]) AS value`, [
          arrayOf(type, values),
        ]);
        expect(rows.map((row) => row.value)).toEqual(values);
      }),
      { seed: 1 },
    );
  });
});

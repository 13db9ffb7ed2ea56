import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FIRST_TYPES } from '../built-in.js';
import { readDefinition } from '../read-definition.js';
import { breaksBetween } from './breaks.js';
import { loadCompiler } from './compile.js';
import { fieldsOf } from './fields.js';

const [string, integer, number] = [{ type: 'string' }, { type: 'integer' }, { type: 'number' }];
const object = (properties, required = []) => ({ type: 'object', properties, required });
const check = async (schema, data) => (await loadCompiler([schema]))(schema)(data);
const define = (schema, more = {}) => readDefinition('a.b', { description: 'A.', schema, ...more });

describe('checking data', () => {
  it.each(FIRST_TYPES)('finds that the example of $name fits', async ({ schema, example }) => {
    expect(await check(schema, example)).toEqual([]);
    expect(await check(schema, {})).not.toEqual([]);
  });

  it('names each misfit by the names of the schema, and never by a key or value of the data', async () => {
    const schema = object({ list: { items: object({ n: integer }) }, by_mail: { additionalProperties: string } }, [
      'id',
    ]);
    expect(await check(schema, { list: [{}, { n: 'secret' }], by_mail: { 'ann@example.com': 1, 5551234: 2 } })).toEqual(
      [
        { field: 'data.id', message: 'is required' },
        { field: 'data.list[1].n', message: 'must be integer' },
        { field: 'data.by_mail.*', message: 'must be string' },
      ],
    );
  });

  it('gives at most 8', async () => {
    expect(await check(object({ list: { items: string } }), { list: Array(500).fill(0) })).toHaveLength(8);
  });

  it('ends on a text that would keep a backtracking engine busy for ever, and keeps patterns apart', async () => {
    const schema = object({ a: { pattern: '^(a+)+$' }, b: { pattern: '^\\p{Lu}\\u00e9$' } });
    expect(await check(schema, { a: `${'a'.repeat(50_000)}!`, b: 'Éé' })).toMatchObject([{ field: 'data.a' }]);
  });

  it('checks common formats, and takes others as descriptions', async () => {
    const schema = object({ at: { ...string, format: 'date-time' }, n: { format: 'int64' }, link: { format: 'url' } });
    expect(await check(schema, { at: 'today', n: 1, link: '?' })).toMatchObject([{ field: 'data.at' }]);
  });
});

describe('a new schema', () => {
  it.each([
    [object({ a: { $ref: 'http://127.0.0.1:1/a.json' } }), 'only to its own parts'],
    [object({ a: { $ref: '#/$defs/gone' } }), "can't resolve"],
    [object({ a: { $id: 'other' } }), 'cannot use $id'],
    [{ $async: true }, 'cannot use $async'],
    [{ $ref: '#' }, 'without end'],
    [{ requried: ['a'] }, 'unknown keyword: "requried"'],
    [object({ a: { type: 'text' } }), '/properties/a/type'],
    [object({ a: { pattern: '(?=a)b' } }), 'linear time'],
    [{ type: 'array' }, 'must describe an object'],
    [{ $schema: 'http://json-schema.org/draft-04/schema#' }, 'draft 2020-12 or draft-07'],
    [{ description: 'x'.repeat(33_000) }, '32 KiB'],
    [JSON.parse(`${'{"not":'.repeat(4000)}{}${'}'.repeat(4000)}`), 'nested deeper'],
  ])('is refused with its cause (%#)', async (schema, cause) => {
    await expect(define(schema)).rejects.toThrow(cause);
  });

  it.each([
    { $schema: 'http://json-schema.org/draft-07/schema#', $id: 'https://example.com/a', definitions: { a: string } },
    {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      'x-owner': 'sign',
      ...object({ a: { ...string, example: 'a' } }),
    },
    object({ $id: string, format: string, pattern: string, example: string, children: { items: { $ref: '#' } } }),
  ])('is taken as tools write it (%#)', async (schema) => {
    expect((await define(schema)).schema).toEqual(schema);
    expect(await check(schema, {})).toEqual([]);
  });

  it('must fit its example', async () => {
    await expect(define(object({ a: string }), { example: { a: 1 } })).rejects.toThrow('example.a: must be string');
  });
});

describe('a change of schema', () => {
  const signer = object({ email: string }, ['email']);
  it.each([
    [object({ a: string, signer }), object({ a: string }), ['signer is removed']],
    [object({ a: string }), null, ['a is removed']],
    [object({ a: integer }), object({ a: number }), ['a changes from integer to number']],
    [object({ a: string }), object({ a: { type: ['string', 'null'] } }), ['a changes from string to string or null']],
    [object({ a: { enum: ['x'] } }), object({ a: {} }), ['a changes from string to anything']],
    [object({ a: string }, ['a']), object({ a: string }), ['a is no longer required']],
    [
      object({ all: { items: signer } }),
      object({ all: { items: object({ email: integer }) } }),
      ['all[].email changes from string to integer', 'all[].email is no longer required'],
    ],
    [
      object({ signer }),
      object({ signer: { anyOf: [signer, object({ phone: string })] } }),
      ['signer.email is no longer required'],
    ],
    [
      object({ signer }),
      object({ signer: { anyOf: [signer, { type: 'null' }] } }),
      ['signer changes from object to object or null'],
    ],
    [object({ a: number }), object({ a: integer, b: string }, ['a', 'b']), []],
    [object({ signer }), { ...object({ signer: { $ref: '#/$defs/s' } }), $defs: { s: { allOf: [signer] } } }, []],
    [null, object({ a: string }, ['a']), []],
  ])('names each break (%#)', (before, after, breaks) => {
    expect(breaksBetween(before, after)).toEqual(breaks);
  });

  it('lists a recursive schema to an end', () => {
    const tree = object({ name: string, children: { type: 'array', items: { $ref: '#' } } });
    expect(fieldsOf(tree).map(({ path }) => path)).toEqual([
      'name',
      'children',
      'children[]',
      'children[].name',
      'children[].children',
    ]);
  });

  it('with no break gives only data in which the old schema finds nothing missing or mistyped', async () => {
    const compile = await loadCompiler([]);
    const leaf = fc.constantFrom(string, integer, number, { type: ['string', 'null'] }, {});
    const schemas = fc.tuple(leaf, leaf, fc.subarray(['a', 'b'])).map(([a, b, required]) => object({ a, b }, required));
    const value = fc.constantFrom('x', 1, 1.5, null, true);
    const samples = fc.array(fc.record({ a: value, b: value }, { requiredKeys: [] }), { minLength: 40, maxLength: 40 });
    fc.assert(
      fc.property(schemas, schemas, samples, (before, after, all) => {
        fc.pre(breaksBetween(before, after).length === 0);
        const [old, fresh] = [compile(before), compile(after)];
        for (const data of all) if (fresh(data).length === 0) expect(old(data)).toEqual([]);
      }),
      { seed: 28, numRuns: 40 },
    );
  });
});

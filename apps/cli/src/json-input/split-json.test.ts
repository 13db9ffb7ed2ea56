import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonSplitter, type Entry } from './split-json.js';

function split(input: string | Buffer, chunkSize = Infinity): Entry[] {
  const bytes = Buffer.from(input);
  const splitter = new JsonSplitter();
  const entries: Entry[] = [];
  for (let start = 0; start < bytes.length; start += chunkSize) {
    entries.push(...splitter.push(bytes.subarray(start, start + chunkSize)));
  }
  return [...entries, ...splitter.end()];
}

/** A good entry as its text, a bad one as its lines. */
function outline(input: string | Buffer, chunkSize?: number): string[] {
  return split(input, chunkSize).map((entry) => ('json' in entry ? entry.json : `bad ${entry.line}-${entry.lastLine}`));
}

const seeded = { seed: 20250115, numRuns: 300 };
const object = fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue({ maxDepth: 3 }), { maxKeys: 4 });
const chunkSize = fc.integer({ min: 1, max: 200 });
const pretty = (value: unknown): string => JSON.stringify(value, null, 2);
const layouts: ((values: object[]) => string)[] = [
  (values) => values.map((value) => JSON.stringify(value)).join('\n'),
  (values) => values.map((value) => JSON.stringify(value)).join(''),
  (values) => values.map(pretty).join('\n\n') + '\n',
  (values) => JSON.stringify(values),
  (values) => pretty(values),
  (values) => pretty(values).replace(/^ +/gm, '').replaceAll('": {\n', '":\n{\n'),
];

describe('splitting input into messages', () => {
  it('reads the same values from every layout, with or without a BOM and CRLF, however the bytes arrive', () => {
    fc.assert(
      fc.property(
        fc.array(object),
        fc.constantFrom(...layouts),
        fc.boolean(),
        chunkSize,
        (values, layout, windows, size) => {
          const text = windows ? `\ufeff${layout(values).replaceAll('\n', '\r\n')}` : layout(values);
          const read = split(text, size).map((entry) =>
            'json' in entry ? JSON.stringify(entry.value) : entry.problem,
          );
          expect(read).toEqual(values.map((value) => JSON.stringify(value)));
        },
      ),
      seeded,
    );
  });

  it('loses only the damaged line of JSON Lines, wherever it was cut off', () => {
    const lines = fc.array(
      object.map((value) => JSON.stringify(value)),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(lines, fc.nat(), fc.nat(), chunkSize, (good, which, where, size) => {
        const index = which % good.length;
        const victim = good[index];
        const damaged = good.with(index, victim.slice(0, 1 + (where % (victim.length - 1))));
        expect(outline(damaged.join('\n'), size)).toEqual(good.with(index, `bad ${index + 1}-${index + 1}`));
      }),
      seeded,
    );
  });

  it('ends on any input, with a result that does not depend on how the bytes arrive', () => {
    const junk = fc.string({ unit: fc.constantFrom(...'{}[]",:\\ \n\ra1é\ufeff'), maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(junk, fc.integer({ min: 1, max: 5 }), (text, size) => {
        expect(split(text, size)).toEqual(split(text));
      }),
      { ...seeded, numRuns: 5000 },
    );
  });

  it('keeps numbers as they were written', () => {
    expect(outline('[{"n": 9007199254740993, "m": 1.0}]')).toEqual(['{"n": 9007199254740993, "m": 1.0}']);
  });

  it('hands a message over before anything follows it', () => {
    expect(new JsonSplitter().push(Buffer.from('{"a":1}'))).toHaveLength(1);
  });

  it('names each line that is not JSON', () => {
    expect(outline('Jobs, January\n{"a":1}\n{"a":\nnonsense\n\n{"a":2}\n')).toEqual([
      'bad 1-1',
      '{"a":1}',
      'bad 3-3',
      'bad 4-4',
      '{"a":2}',
    ]);
  });

  it('passes over the whole of a broken pretty-printed message, and takes nothing inside it for a message', () => {
    const text = '[\n  {\n    "a": "cut,\n    "b": [\n      {"c": 1}\n    ]\n  },\n  {"d": 2}\n]\n';
    expect(outline(text)).toEqual(['bad 2-7', '{"d": 2}']);
  });

  it('numbers the items of an array', () => {
    expect(split('[{}, {"a":}, 7, "x,]", {}]').map((entry) => [entry.item, 'json' in entry])).toEqual([
      [1, true],
      [2, false],
      [3, true],
      [4, true],
      [5, true],
    ]);
  });

  it('says so when an array is cut short, or cannot be read to its end', () => {
    expect(split('[{},\n{}').at(-1)).toMatchObject({ line: 2, problem: expect.stringContaining('no closing "]"') });
    expect(split('[{"a":1,{},{}]')).toMatchObject([{ problem: expect.stringContaining('rest of the array') }]);
  });

  it('refuses a line that is not UTF-8 instead of changing its text', () => {
    const entries = split(Buffer.from('{"a":"café"}\n{"a":"tea"}', 'latin1'));
    expect(entries).toMatchObject([{ line: 1, problem: expect.stringContaining('UTF-8') }, { value: { a: 'tea' } }]);
  });

  it('names UTF-16 as the cause', () => {
    expect(() => split(Buffer.from('\ufeff{}', 'utf16le'))).toThrow('UTF-16');
  });

  it('goes on after a line that is too large to hold', () => {
    const entries = split(`{"a":"${'x'.repeat(6_000_000)}"}\n{}`, 512 * 1024);
    expect(entries).toMatchObject([
      { line: 1, problem: expect.stringContaining('256 KiB') },
      { line: 2, json: '{}' },
    ]);
  });
});

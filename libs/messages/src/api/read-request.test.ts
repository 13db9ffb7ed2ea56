import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Catalogue } from '#event-types/pure';
import { parseMessageBytes } from '../domain/parse-message-bytes.js';
import { readMessage } from '../envelopes/read-message.js';
import { isOneSmallValue, readMany } from './read-request.js';

const types = await new Catalogue().withChecks();

const context = { types, receivedAt: new Date('2025-01-15T10:30:02Z') };
const KIB = 1024;

/** The answer that parsing the whole body into one tree gives. */
function fromOneTree(bytes: Buffer): unknown {
  const parsed = parseMessageBytes(bytes, Infinity);
  if (!parsed.ok) return [{ field: 'body', message: parsed.errors[0].message }];
  return parsed.value.map((value) => readMessage(value, context).validation);
}

async function partsOf(bytes: Buffer): Promise<unknown[][]> {
  const parts = [];
  for await (const part of readMany(bytes, context)) parts.push(part.map(({ validation }) => validation));
  return parts;
}

const read = (bytes: Buffer) =>
  partsOf(bytes).then(
    (parts) => parts.flat(),
    (error) => error.errors ?? error,
  );

const message = (data = '', fields = '') =>
  `{"event":"job.completed","account_id":"a","data":{"job_id":"j"${data}}${fields}}`;

it('reads an array as JSON.parse does, and names the same place in a damaged one', async () => {
  const pieces = [...'{}[]",:\\ \n\t\0-+.0e1xé😀\ufeff', '\\u12', 'true', 'nul', '""', ''];
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...pieces));
  const items = fc.array(
    fc.oneof(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 }), fc.constant(JSON.parse(message()))),
    { maxLength: 3 },
  );
  await fc.assert(
    fc.asyncProperty(
      items,
      fc.array(edit, { maxLength: 2 }),
      fc.nat(1),
      fc.boolean(),
      async (values, edits, indent, mark) => {
        let text = JSON.stringify(values, null, indent);
        for (const [where, length, piece] of edits) {
          const at = 1 + (where % text.length);
          text = text.slice(0, at) + piece + text.slice(at + length);
        }
        const bytes = Buffer.from(mark ? `\ufeff ${text}` : text);
        expect(isOneSmallValue(bytes)).toBe(false);
        expect(await read(bytes)).toEqual(fromOneTree(bytes));
      },
    ),
    { seed: 11, numRuns: 3000 },
  );
});

it.each([
  ['blank space', message(' '.repeat(300 * KIB))],
  ['a long number', message(`,"n":1.${'0'.repeat(300 * KIB)}`)],
  ['a large value that a later one replaces', message(`,"a":[${'{},'.repeat(100 * KIB)}1e99],"a":1`)],
])('refuses an item that is over 256 KiB with %s as it does such a message alone', async (_, text) => {
  const errors = await read(Buffer.from(text));
  expect(errors).toEqual([{ field: 'message', message: expect.stringContaining('is too large') }]);
  expect(await read(Buffer.from(`[${text},${message()}]`))).toMatchObject([{ ok: false, errors }, { ok: true }]);
});

it('gives large bodies in parts, and a usual array in one', async () => {
  const arrayOf = (count: number, text: string) => Buffer.from(`[${Array(count).fill(text).join()}]`);
  expect(await partsOf(arrayOf(1000, message(`,"a":"${'x'.repeat(KIB)}"`)))).toHaveLength(1);
  const parts = await partsOf(arrayOf(50, message(`,"a":"${'x'.repeat(90 * KIB)}"`)));
  expect([parts.length, parts.flat().length]).toEqual([3, 50]);
});

it('refuses bytes that are not UTF-8, and counts an array that is too long', async () => {
  expect(await read(Buffer.from('["é"]', 'latin1'))).toEqual([{ field: 'body', message: 'is not UTF-8 text' }]);
  expect(await read(Buffer.from(`[${'[1,2],'.repeat(1500)}0]`))).toMatchObject([
    { message: expect.stringContaining('has 1501 messages') },
  ]);
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMessageBytes } from '../domain/parse-message-bytes.js';
import { validateMessage } from '../domain/validate-message.js';
import { validateLarge } from '../json/validate-large.js';
import { isOneSmallValue, readMany } from './read-request.js';

const context = { receivedAt: new Date('2025-01-15T10:30:02Z') };
const KIB = 1024;

/** The answer that parsing the whole body into one tree gives. */
function fromOneTree(bytes: Buffer): unknown {
  const parsed = parseMessageBytes(bytes, Infinity);
  if (!parsed.ok) return [{ field: 'body', message: parsed.errors[0].message }];
  return parsed.value.map((value) => validateMessage(value, context));
}

async function partsOf(bytes: Buffer): Promise<unknown[][]> {
  const parts = [];
  for await (const part of readMany(bytes, context)) parts.push(part);
  return parts;
}

const read = (bytes: Buffer) =>
  partsOf(bytes).then(
    (parts) => parts.flat(),
    (error) => error.errors ?? error,
  );

const message = (data = '', fields = '') =>
  `{"event":"job.completed","account_id":"a","data":{"job_id":"j"${data}}${fields}}`;
const names = (count: number, value = '0') => Array.from({ length: count }, (_, n) => `,"k${n}":${value}`).join('');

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

it('judges a message that it only measures as it would judge its tree', () => {
  const name = fc.constantFrom('a', '\\u0061', 'é', '7', '2', '__proto__', 'job_id', 'batch_id', 'status');
  const field = fc.constantFrom(
    'data',
    'd\\u0061ta',
    'id',
    'timestamp',
    'batch_size',
    'webhook_url',
    'webhookUrl',
    'x',
  );
  const scalar = fc.constantFrom(
    ...['0', '-0', '1.50', '9e15', '1e16', '-1e400', 'null', 'true', '"failed"', '"\\u00e9\\/😀\\ud800"'],
    ...[60, 110, 270].map((size) => `"${'x'.repeat(size * KIB)}"`),
    ...[30, 31, 32, 33].map((depth) => '['.repeat(depth) + ']'.repeat(depth)),
  );
  const members = (key, value) =>
    fc.array(fc.tuple(key, value), { maxLength: 3 }).map((all) => all.map(([k, v]) => `, "${k}" : ${v}`).join(''));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie('value'), { maxLength: 3 }).map((all) => `[ ${all.join(' , ')} ]`),
      members(name, tie('value')).map((text) => `{${text.slice(1)}}`),
    ),
  }));
  const whole = fc.tuple(members(name, value), members(field, value)).map(([data, fields]) => message(data, fields));
  fc.assert(
    fc.property(fc.oneof({ arbitrary: whole, weight: 9 }, { arbitrary: value, weight: 1 }), (text) => {
      const steps = validateLarge(Buffer.from(text), context);
      let step = steps.next();
      while (!step.done) step = steps.next();
      expect(step.value).toEqual(validateMessage(JSON.parse(text), context));
    }),
    { seed: 12, numRuns: 500 },
  );
});

it.each([
  ['blank space', true, message(' '.repeat(300 * KIB))],
  ['a long number', true, message(`,"n":1.${'0'.repeat(300 * KIB)}`)],
  ['a long fraction of a second', true, message('', `,"timestamp":"2025-01-15T10:30:02.${'0'.repeat(300 * KIB)}Z"`)],
  ['a large value that a later one replaces', true, message(`,"a":[${'{},'.repeat(100 * KIB)}1e99],"a":1`)],
  ['ignored fields just within the limit', true, message(' '.repeat(100 * KIB), `${names(24_000)},"webhookUrl":1`)],
  [
    'many names inside many, replaced by a later value',
    true,
    message(`${names(5000)},"a":{"b":0${names(60_000)}},"a":{"c":1}`),
  ],
  ['many ignored fields before data', false, message('', `${names(60_000)},"data":{"job_id":"j","a":{"b":1}}`)],
  ['a long string of escapes', false, message(`,"a":"${'é😀\\ud83d\\ude00\\\\\\u0041\\n\\ud800x'.repeat(20_000)}"`)],
  ['many names in data', false, message(`${names(60_000)},"batch_id":"\\n"`)],
  ['many ignored fields', false, message('', names(60_000))],
  ['a large number after many items', false, message(`,"a":[${'0,'.repeat(200 * KIB)}1e99]`)],
])('gives an item of over 256 KiB with %s its usual answer', async (_, ok, text) => {
  const bytes = Buffer.from(`[${text},${message()}]`);
  expect(text.length).toBeGreaterThan(256 * KIB);
  const answers = await read(bytes);
  expect(answers).toEqual(fromOneTree(bytes));
  expect(answers[0].ok).toBe(ok);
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

it('says that an envelope in an array is too large, not that it lacks the fields of a message', async () => {
  const event = { specversion: '1.0', type: 'job.failed', data: { job_id: 'j', text: 'x'.repeat(256 * KIB) } };
  expect(await read(Buffer.from(JSON.stringify([event])))).toEqual([
    { ok: false, errors: [{ field: 'message', message: expect.stringContaining('is too large') }] },
  ]);
});

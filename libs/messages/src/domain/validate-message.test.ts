import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Catalogue } from '#event-types/pure';
import { validateMessage } from './validate-message.js';

const types = await new Catalogue().withChecks();

const receivedAt = new Date('2025-01-15T10:30:02.900Z');
const valid = { event: 'job.completed', account_id: 'acct_42', data: { job_id: 'job_1' } };
const check = (fields: object, data: object = {}) =>
  validateMessage({ ...valid, data: { ...valid.data, ...data }, ...fields }, { receivedAt, types });
const nested = (levels: number): unknown => (levels === 0 ? 1 : [nested(levels - 1)]);

it('takes null and the empty URL for absent, and ignores unknown fields', () => {
  const absent = { id: null, timestamp: null, webhook_url: ' ', item_events: null, batch_size: null, extra: 1e300 };
  expect(check(absent)).toEqual(check({}));
  expect(check({})).toMatchObject({
    message: { body: '{"event":"job.completed","timestamp":"2025-01-15T10:30:02Z","data":{"job_id":"job_1"}}' },
  });
});

it.each([
  ['event', { event: 'job.done' }, {}],
  ['account_id', { account_id: 'a b' }, {}],
  ['data', { data: [] }, {}],
  ['data.job_id', {}, { job_id: 7 }],
  ['data.job_id', {}, { job_id: 'a\0' }],
  ['data.job_id', {}, { job_id: '\ud800' }],
  ['data.job_id', {}, { job_id: 'x'.repeat(257) }],
  ['data.batch_id', { event: 'batch.item.completed' }, {}],
  ['id', { id: '' }, {}],
  ['timestamp', { timestamp: 1736937002 }, {}],
  ['timestamp', { timestamp: '0001-01-01T00:00:00Z' }, {}],
  ['timestamp', { timestamp: '1970-01-01T00:00:00Z' }, {}],
  ['timestamp', { timestamp: '1999-12-31T23:59:59Z' }, {}],
  ['webhook_url', { webhook_url: 5 }, {}],
  ['item_events', { item_events: 'true' }, {}],
  ['batch_size', { batch_size: 0 }, {}],
  ['data.files[0].size', {}, { files: [{ size: 2 ** 53 }] }],
  ['data["a\\u0000"]', {}, { 'a\0': -1e16 }],
  ['data', {}, { deep: nested(32) }],
  ['data', {}, { text: 'é'.repeat(52_000) }],
  ['message', { padding: 'x'.repeat(263_000) }, {}],
])('names %s when it is wrong (%#)', (field, fields, data) => {
  expect(check(fields, data)).toEqual({ ok: false, errors: [{ field, message: expect.any(String) }] });
});

it.each([
  { job_id: '😀'.repeat(256) },
  { size: 2 ** 53 - 1 },
  { deep: nested(31) },
  { batch_id: null },
  { batch_id: 17 },
])('accepts data at the edge of a rule (%#)', (data) => {
  expect(check({}, data)).toMatchObject({ ok: true, message: { batchId: null } });
});

it('never throws, and whatever it accepts has a body that parsing and serialising leave unchanged', () => {
  const json = fc.jsonValue({ stringUnit: 'binary' });
  fc.assert(
    fc.property(json, fc.constantFrom('data', 'timestamp', 'id', 'event', 'other'), json, (free, field, value) => {
      const text = JSON.stringify({ ...valid, data: { ...valid.data, free }, [field]: value });
      const result = validateMessage(JSON.parse(text), { receivedAt, types });
      if (result.ok) expect(JSON.stringify(JSON.parse(result.message.body))).toBe(result.message.body);
      else expect(result.errors).not.toEqual([]);
    }),
    { seed: 9, numRuns: 500 },
  );
});

import { expect, it } from 'vitest';
import { validateAgain } from './validate-again.js';

const time = new Date('2025-01-15T10:30:02.500Z');
const message = { account_id: 'acct_1', data: { job_id: 'job_1' } };
const record = (value: object, topic = 'job.failed') => ({ topic, time, value: Buffer.from(JSON.stringify(value)) });

it("takes a missing type and time from the record's topic and time, corrected or not", () => {
  const expected = { ok: true, message: { event: 'job.failed', timestamp: '2025-01-15T10:30:02Z', key: null } };
  expect(validateAgain(record(message))).toMatchObject(expected);
  expect(validateAgain(record({}), message)).toMatchObject(expected);
  expect(validateAgain({ ...record({}), value: null }, message)).toMatchObject(expected);
});

it('takes no type from a topic of another name', () => {
  expect(validateAgain(record(message, 'events'))).toMatchObject({ ok: false, errors: [{ field: 'event' }] });
});

it.each([
  ["the record's id when it has none", 'first', {}, 'first'],
  ['its own id when it has one', 'first', { id: 'second' }, 'second'],
  ['no id when it says null', 'first', { id: null }, null],
  ["no id when the record's is not valid", 42, {}, null],
])('gives a correction %s', (_, id, fields, key) => {
  expect(validateAgain(record({ id }), { ...message, ...fields })).toMatchObject({ ok: true, message: { key } });
});

it('has nothing to judge without a value or a correction', () => {
  expect(validateAgain({ topic: 'job.failed', time, value: null })).toBeNull();
});

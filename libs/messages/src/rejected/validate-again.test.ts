import { expect, it } from 'vitest';
import { validateAgain } from './validate-again.js';

const time = new Date('2025-01-15T10:30:02.500Z');
const message = { account_id: 'acct_1', data: { job_id: 'job_1' } };
const record = (value: object, topic = 'job.failed', headers: Record<string, string> = {}) => ({
  topic,
  time,
  value: Buffer.from(JSON.stringify(value)),
  key: null,
  headers: () => Object.entries(headers).map(([name, text]) => ({ name, value: Buffer.from(text) })),
  accountFrom: null,
});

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
  expect(validateAgain({ ...record({}), value: null })).toBeNull();
});

const attributes = {
  specversion: '1.0',
  type: 'x.job.completed',
  source: '/s',
  id: '1',
  webhookurl: 'http://localhost/own',
};
const inHeaders = Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value]));

it.each([
  ['structured', record({ ...attributes, data: {} })],
  ['binary', record({}, 'job.failed', inHeaders)],
])('makes the correction of a %s CloudEvent the message that its producer would publish again', (_, broken) => {
  const again = validateAgain(record({ ...attributes, accountid: 'acct_1', data: message.data }));
  expect(again).toMatchObject({ ok: true, message: { event: 'job.completed', webhookUrl: attributes.webhookurl } });
  expect(validateAgain(broken, message)).toEqual(again);
});

it('takes a CloudEvent that lost an attribute only with a whole message', () => {
  const lost = { ...record(message.data, 'events', { ...inHeaders, ce_accountid: 'acct_1' }), attributesLost: true };
  expect(validateAgain(lost)).toMatchObject({ ok: false, errors: [{ field: 'headers' }] });
  expect(validateAgain(lost, message)).toMatchObject({ ok: true });
});

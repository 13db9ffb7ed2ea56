import { describe, expect, it } from 'vitest';
import { Catalogue } from '#event-types/pure';
import { messageText } from './message-text.js';
import { validateAgain } from './validate-again.js';

const types = await new Catalogue().withChecks();

const time = new Date('2025-01-15T10:30:02.500Z');
const message = { account_id: 'acct_1', data: { job_id: 'job_1' } };
const record = (value: object, topic = 'job.failed', headers: Record<string, string> = {}) => ({
  topic,
  time,
  value: Buffer.from(JSON.stringify(value)),
  key: null,
  headers: () => Object.entries(headers).map(([name, text]) => ({ name, value: Buffer.from(text) })),
  types,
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

describe("a record's message as text", () => {
  const event = { ...attributes, accountid: 'acct_1', time: '2025-01-01T00:00:00Z' };
  const headers = Object.fromEntries(Object.entries(event).map(([name, value]) => [`ce_${name}`, value]));
  const textOf = (kept: ReturnType<typeof record>) => messageText(kept.value, kept);

  describe.each([
    ['structured', record({ ...event, data: { job_id: 7 } })],
    ['binary', record({ job_id: 7 }, 'job.failed', headers)],
    ['binary in Connect', record({ schema: null, payload: { job_id: 7 } }, 'job.failed', headers)],
  ])('for a CloudEvent that is %s', (_, broken) => {
    it.each([{}, { accountid: 'acct_2' }, { webhookurl: 'http://localhost/b' }, { time: '2025-02-02T00:00:00Z' }])(
      'is, with the edit %o, what its producer would publish again',
      (edit) => {
        const again = validateAgain(record({ ...event, ...edit, data: message.data }));
        expect(again.ok).toBe(true);
        expect(validateAgain(broken, { ...JSON.parse(textOf(broken)), ...edit, data: message.data })).toEqual(again);
      },
    );

    it('keeps its dedup key when the account is given as account_id', () => {
      const corrected = {
        ...JSON.parse(textOf(broken)),
        accountid: undefined,
        account_id: 'acct_1',
        data: message.data,
      };
      expect(validateAgain(broken, corrected)).toEqual(validateAgain(record({ ...event, data: message.data })));
    });
  });

  it('is out of its framing and envelopes, with the type written in and every number as it was', () => {
    const inner = '{"account_id":"a", "data":{"n":12345678901234567890}}';
    const framed = (text: string) => Buffer.concat([Buffer.from([0, 0, 0, 0, 7]), Buffer.from(text)]);
    for (const text of [
      inner,
      JSON.stringify(inner),
      `{"payload": ${inner} ,"schema":{"payload":1}}`,
      JSON.stringify({ schema: null, payload: { payload: inner, eventType: 'job.failed' } }),
    ]) {
      expect(textOf({ ...record({}), value: framed(text) })).toBe(`{"event":"job.failed",${inner.slice(1)}`);
    }
    expect(textOf({ ...record({}), value: framed('{"cut') })).toBe('{"cut');
    expect(textOf({ ...record({}), value: framed('\n\u0001') })).toBeNull();
  });

  it('does not pass for a whole CloudEvent when an attribute was lost', () => {
    expect(textOf({ ...record({ job_id: 7 }, 'events', headers), attributesLost: true })).toBe('{"job_id":7}');
  });
});

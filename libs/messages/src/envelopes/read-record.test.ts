import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { BUILT_IN_TYPES, Catalogue } from '#event-types/pure';
import { describeFieldErrors, type AccountFrom } from '#platform/pure';
import { validateMessage } from '../domain/validate-message.js';
import { readRecord } from './read-record.js';

const types = await new Catalogue().withChecks();

interface Around {
  topic?: string;
  key?: string | Buffer;
  headers?: [string, string | null][];
  accountFrom?: AccountFrom | null;
}

const time = new Date('2025-01-15T10:30:02Z');
const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
const framed = (bytes: Buffer): Buffer => Buffer.concat([Buffer.from([0, 0, 0, 0, 7]), bytes]);

function reading(value: unknown, { topic = 'events', key, headers = [], accountFrom = null }: Around = {}) {
  return readRecord(Buffer.isBuffer(value) ? value : json(value), {
    types,
    topic,
    time,
    accountFrom,
    key: key === undefined ? null : Buffer.from(key),
    headers: () => headers.map(([name, text]) => ({ name, value: text === null ? null : Buffer.from(text) })),
  });
}

/** The message, or the reason why there is none. */
function read(value: unknown, around?: Around) {
  const { validation } = reading(value, around);
  return validation.ok ? validation.message : describeFieldErrors(validation.errors);
}

const data = { job_id: 'job_1' };
const message = { event: 'job.failed', account_id: 'acct_1', data };
const attributes = { specversion: '1.0', type: 'com.pdfrelay.job.failed', source: '/s', id: '1', accountid: 'acct_1' };
const inHeaders = (all: object): [string, string][] =>
  Object.entries(all).map(([name, value]) => [`ce_${name}`, String(value)]);

describe('a value that is a message by itself', () => {
  const type = fc.constantFrom(...BUILT_IN_TYPES.flatMap((name) => [name, `com.pdfrelay.${name}`]), 'job.started');
  const word = fc.constantFrom('1.0', 'other', '3', 'true', '2020-02-02T02:02:02Z', 'http://localhost/other');
  const extensions = ['accountid', 'webhookurl', 'batchsize', 'itemevents'];
  const names = ['source', 'id', 'time', 'data_base64', ...extensions];
  const cloudEvent = fc.record(
    { specversion: word, type, ...Object.fromEntries(names.map((name) => [name, word])) },
    { requiredKeys: [] },
  );
  const own = fc.record(
    {
      account_id: fc.constant('acct_1'),
      data: fc.record({ job_id: word, batch_id: word, free: fc.jsonValue({ maxDepth: 1 }) }, { requiredKeys: [] }),
      event: fc.constantFrom(...BUILT_IN_TYPES, null),
      timestamp: fc.constant('2021-01-01T01:01:01Z'),
      schema: fc.constant(null),
      payload: fc.constant(message),
    },
    { requiredKeys: ['account_id', 'data'] },
  );
  const around = fc.record({
    topic: fc.constantFrom(...BUILT_IN_TYPES, 'events', 'prod.job.failed'),
    key: word,
    accountFrom: fc.constantFrom(null, { in: 'key' }, { in: 'header', name: 'ce_accountid' }),
  });

  it("is read as validation alone reads it, whatever is around it, but that a CloudEvent's type beats the topic", () => {
    const seen = { kept: 0, corrected: 0 };
    fc.assert(
      fc.property(own, cloudEvent, cloudEvent, around, (fields, inValue, binary, record) => {
        // In the value, the extensions would be spellings of the message's own fields.
        const others = Object.fromEntries(Object.entries(inValue).filter(([name]) => !extensions.includes(name)));
        const value = JSON.parse(JSON.stringify({ ...others, ...fields }));
        const defaultEvent = types.catalogue.canPublish(record.topic) ? record.topic : undefined;
        const as = (event) => validateMessage({ ...value, event: value.event ?? event }, { receivedAt: time, types });
        const alone = as(defaultEvent);
        fc.pre(alone.ok);
        const announced = (inValue.specversion ? inValue : binary).type?.replace('com.pdfrelay.', '');
        const corrected = !value.event && types.catalogue.canPublish(announced) && announced !== defaultEvent;
        seen[corrected ? 'corrected' : 'kept']++;

        expect(reading(value, { ...record, headers: inHeaders(binary) }).validation).toEqual(
          corrected ? as(announced) : alone,
        );
      }),
      { seed: 18, numRuns: 1000 },
    );
    expect(Math.min(seen.kept, seen.corrected)).toBeGreaterThan(50);
  });

  it('costs no look at the headers when it names its type', () => {
    const headers = vi.fn(() => []);
    const accountFrom = { in: 'header', name: 'account' } as const;
    expect(readRecord(json(message), { topic: 't', time, key: null, headers, accountFrom, types }).validation.ok).toBe(
      true,
    );
    expect(headers).not.toHaveBeenCalled();
  });
});

it('gives the same message in any nesting of framing, Connect and CloudEvent', () => {
  const connect = [(v: unknown) => v, JSON.stringify].flatMap((write) => [
    write,
    (v: unknown) => ({ schema: null, payload: write(v) }),
  ]);
  const event = read({ ...attributes, data });
  expect(event).toMatchObject({ event: 'job.failed', accountId: 'acct_1', jobId: 'job_1' });
  for (const wrap of connect) {
    for (const bytes of [json, (v: unknown) => framed(json(v))]) {
      expect(read(bytes(wrap(message)))).toEqual(read(message));
      expect(read(bytes(wrap({ ...attributes, data })))).toEqual(event);
      expect(read(bytes(wrap(data)), { headers: inHeaders(attributes) })).toEqual(event);
    }
  }
  expect(read({ ...attributes, data_base64: json(data).toString('base64') })).toEqual(event);
  expect(read({ ...attributes, data: JSON.stringify(data) })).toEqual(event);
});

describe('a CloudEvent', () => {
  const keyOf = (source: string, id: string) => read({ ...attributes, source, id, data }).key;

  it('has a dedup key that never changes, and that its source and id decide together', () => {
    // printf '["/s","1"]' | sha256sum
    expect(keyOf('/s', '1')).toBe('ce_c67a3113ca6cfb5fa1116cefa9bec9bc');
    expect(new Set([keyOf('a', 'bc'), keyOf('ab', 'c'), keyOf('a', 'c'), keyOf('x'.repeat(999), 'c')]).size).toBe(4);
  });

  it('is read from headers in any letter case, where the last of a name counts', () => {
    const more: Around['headers'] = [
      ['CE_BatchSize', '9'],
      ['ce_batchsize', ' 3'],
      ['ce-itemevents', 'False'],
      ['ce_time', null],
    ];
    expect(read(data, { headers: [...inHeaders(attributes), ...more] })).toMatchObject({
      batchSize: 3,
      itemEvents: false,
    });
  });

  it('fills in what a message in its data leaves out', () => {
    const value = { data, id: null, webhook_url: 'http://localhost/own' };
    expect(read(value, { headers: inHeaders(attributes) })).toEqual(
      read({ ...attributes, webhookurl: value.webhook_url, data }),
    );
  });

  it('takes an extension in other letter case, and refuses two that differ', () => {
    expect(read({ ...attributes, webhookUrl: 'x', data })).toMatchObject({ webhookUrl: 'x' });
    expect(read({ ...attributes, webhookUrl: 'x', webhookurl: 'y', data })).toMatch(/^webhookUrl: .* of webhook_url/);
    expect(read({ ...attributes, account_id: 'acct_2', data })).toMatch(/^accountid: .* of account_id/);
  });

  it('is the same event when its headers are written as JSON', () => {
    const all = { ...attributes, time: '2025-01-01T00:00:00Z', batchsize: 3, itemevents: true };
    for (const write of [JSON.stringify, (payload) => JSON.stringify({ schema: { type: 'string' }, payload })]) {
      const headers = Object.entries(all).map(([name, value]): [string, string] => [`ce_${name}`, write(value)]);
      expect(read(data, { headers })).toEqual(read({ ...all, data }));
    }
  });

  it.each([
    ['a whole message', message],
    ['one in other spellings', { Event: 'job.failed', accountId: 'acct_1', Data: data }],
  ])('is the message in its data, as in binary mode, where Dapr has wrapped %s', (_, value) => {
    const dapr = { specversion: '1.0', type: 'com.dapr.event.sent', source: 'converter', id: '7', topic: 'events' };
    expect(read({ ...dapr, data: value })).toEqual(read(message));
    expect(read({ ...dapr, data: JSON.stringify(value) })).toEqual(read(message));
    expect(read(value, { headers: inHeaders(dapr) })).toEqual(read(message));
  });

  it.each([
    [{ type: 'com.pdfrelay.job.started' }, /^type: must be one of .*after any dotted prefix$/],
    [{ type: 'bigjob.failed' }, /^type: /],
    [{ id: undefined }, /^id: is required in a CloudEvent/],
    [{ source: '' }, /^source: is required in a CloudEvent/],
    [{ accountid: undefined }, /^accountid: is required/],
    [{ time: '2025-01-15T10:30:02' }, /^time: /],
    [{ batchsize: '1.5' }, /^batchsize: /],
    [{ itemevents: 'perhaps' }, /^itemevents: /],
    [{ data: '<job/>' }, /^data: is not valid JSON/],
    [{ data: undefined }, /^data: must be an object/],
  ])('with %o is rejected in its own words, even on the topic of a type', (wrong, reason) => {
    expect(read({ ...attributes, data, ...wrong }, { topic: 'job.completed' })).toMatch(reason);
  });
});

it.each([
  ['framed JSON that is cut off', framed(Buffer.from('{"a":')), /^message: is not valid JSON/],
  ['Avro that happens to be a JSON number', framed(Buffer.from('2')), /Avro or Protobuf/],
  ['a frame alone, as for empty Protobuf', framed(Buffer.alloc(0)), /Avro or Protobuf/],
  ['a framed value over the limit', framed(Buffer.alloc(256 * 1024 - 4, ' ')), /^message: is too large/],
  ['a payload that is no JSON', { schema: null, payload: 'secret' }, /^payload: is not valid JSON$/],
  ['an envelope in an envelope', { schema: null, payload: { schema: null, payload: message } }, /^event: is required/],
  ['a string that holds no JSON', 'text', /^message: must be a JSON object$/],
])('rejects %s', (_, value, reason) => {
  expect(read(value)).toMatch(reason);
});

it('knows a tombstone that Connect has written as JSON', () => {
  const values = [
    { schema: null, payload: null },
    { schema: { type: 'string' }, payload: null },
  ];
  for (const value of values) expect(reading(value).tombstone).toBe(true);
  for (const value of [{}, null, { schema: null, payload: 1 }, Buffer.alloc(0)])
    expect(reading(value).tombstone).toBeFalsy();
});

describe("Debezium's outbox", () => {
  const untyped = { account_id: 'acct_1', data };

  it.each(['job.failed', 'JobFailed', 'JOB_FAILED'])(
    'gives the type %s beside the payload or in a header',
    (eventType) => {
      for (const payload of [untyped, JSON.stringify(untyped)]) {
        expect(read({ payload, eventType })).toEqual(read(message));
        expect(read({ schema: {}, payload: { payload, eventType } })).toEqual(read(message));
        expect(read(payload, { headers: [['eventType', eventType]] })).toEqual(read(message));
        expect(read({ payload, id: 'row' }, { headers: [['eventType', `"${eventType}"`]] })).toEqual(read(message));
      }
    },
  );

  it("yields to the message's own type, and beats the topic's", () => {
    expect(read({ payload: message, eventType: 'job.completed' })).toEqual(read(message));
    expect(read({ payload: untyped, eventType: 'job.failed' }, { topic: 'job.completed' })).toEqual(read(message));
  });

  it('is not mistaken for the data of a CloudEvent that has a payload', () => {
    const value = { ...data, payload: 'text', eventType: 'x' };
    expect(read(value, { headers: inHeaders(attributes) })).toEqual(read({ ...attributes, data: value }));
  });
});

describe('a known field in another spelling', () => {
  const exact = { ...message, id: 'k', timestamp: '2025-01-01T00:00:00Z', webhook_url: 'u', batch_size: 2 };

  it.each([
    ['webhookUrl', 'webhook_url', 'http://localhost/own'],
    ['WEBHOOK-URL', 'webhook_url', 'http://localhost/own'],
    ['Batch Size', 'batch_size', 3],
    ['itemEvents', 'item_events', true],
    ['time_stamp', 'timestamp', '2025-01-01T00:00:00Z'],
  ])('is that field: %s', (name, field, value) => {
    const expected = read({ ...message, [field]: value });
    expect(expected).not.toEqual(read(message));
    expect(read({ ...message, [name]: value })).toEqual(expected);
    expect(read({ ...message, [name]: value, [field]: value })).toEqual(expected);
    expect(read({ ...message, [name]: value, [field]: null })).toEqual(expected);
    expect(read({ ...message, [name]: null, [field]: value })).toEqual(expected);
  });

  it('is that field in a message that has them all so, as Go writes a struct with no tags', () => {
    const { event: Event, account_id: AccountID, id: ID, timestamp: Timestamp } = exact;
    expect(read({ Event, AccountID, Data: data, ID, Timestamp, WebhookURL: 'u', BatchSize: 2 })).toEqual(read(exact));
  });

  it('is rejected beside another with a different value, naming both', () => {
    expect(read({ ...exact, webhookUrl: 'v' })).toMatch(/^webhookUrl: is another spelling of webhook_url/);
    expect(read({ ...message, webhookUrl: 'u', WebhookURL: 'v' })).toMatch(/^WebhookURL: .* of webhookUrl/);
    expect(read({ account_id: 'a', data, Event: 'job.failed' }, { topic: 'job.completed' })).toMatch(/^Event: /);
  });

  it.each([
    [message, { ID: 'other' }],
    [message, { Id: 7 }],
    [message, { Timestamp: 1736937002 }],
    [message, { Timestamp: '0001-01-01T00:00:00Z' }],
    [exact, { ID: 'other' }],
    [exact, { Timestamp: '2025-02-02T00:00:00Z' }],
  ])('neither changes the dedup key of a complete message nor gets it rejected (%#)', (value, more) => {
    const warnings = [{ field: Object.keys(more)[0], message: expect.stringContaining('was ignored') }];
    expect(read({ ...value, ...more })).toEqual({ ...read(value), warnings });
  });

  it('gives few and short remarks, whatever the names', () => {
    const fields = (name: string) => Array.from({ length: 100 }, (_, n) => [name + '_'.repeat(100 - n), n]);
    expect(read({ ...message, ...Object.fromEntries(fields('id')) }).warnings).toHaveLength(8);
    expect(read({ ...message, ...Object.fromEntries(fields('batchsize')) }).length).toBeLessThan(1024);
  });
});

it.each([
  ['prod.pdfrelay.job.completed', { event: 'job.completed' }],
  ['prod.batch.item.completed', { event: 'batch.item.completed' }],
  ['PROD.BATCH.COMPLETED', { event: 'batch.completed' }],
  ['prod-job.completed', undefined],
  ['job.completed.retry', undefined],
])('takes the type that the topic %s ends in, if any', (topic, expected) => {
  const result = read({ account_id: 'acct_1', data: { ...data, batch_id: 'b_1' } }, { topic });
  if (expected) expect(result).toMatchObject(expected);
  else expect(result).toMatch(/^event: is required/);
});

describe('an account outside the value', () => {
  const value = { ...message, account_id: null };
  const accountFrom = { in: 'key' } as const;

  it.each([
    ['acct_2', 'acct_2'],
    ['\ufeffacct_2\r\n', 'acct_2'],
    ['"acct_2"', 'acct_2'],
    ['1e3', '1e3'],
    [framed(json('acct_2')), 'acct_2'],
    [json({ schema: { type: 'int64' }, payload: 42 }), '42'],
  ])('is read from the key (%#)', (key, accountId) => {
    expect(read(value, { key, accountFrom })).toMatchObject({ accountId });
  });

  it('is read from the last header of that name', () => {
    const headers: Around['headers'] = [
      ['tenant', 'acct_2'],
      ['Tenant', 'acct_3'],
    ];
    expect(read(value, { headers, accountFrom: { in: 'header', name: 'TENANT' } })).toMatchObject({
      accountId: 'acct_3',
    });
  });

  it('is not looked for without the setting, and the reason says where it was looked for with it', () => {
    expect(read(value, { key: 'acct_2' })).toMatch(/^account_id: is required.*-$/);
    expect(read(value, { accountFrom })).toMatch(/^account_id: is required.*or in the record's key$/);
  });

  it('says whose record it is when the value cannot be read', () => {
    const avro = framed(Buffer.from([10, 1]));
    expect(reading(avro, { key: 'acct_2', accountFrom }).fields).toMatchObject({ account_id: 'acct_2' });
    expect(reading(avro, { headers: inHeaders(attributes) }).fields).toMatchObject({ account_id: 'acct_1' });
  });
});

it('never throws, whatever the bytes, key and headers', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const field = fc.constantFrom(...Object.keys(attributes), 'data', 'data_base64', 'batchsize', '__proto__', 'payload');
  const value = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    any.map((payload) => json({ schema: null, payload })),
    fc.tuple(field, any).map(([name, wrong]) => json({ ...attributes, data, [name]: wrong })),
  );
  const headers = fc.array(
    fc.tuple(
      field.map((name) => `ce_${name}`),
      fc.option(fc.string()),
    ),
  );
  fc.assert(
    fc.property(value, fc.boolean(), value, headers, (bytes, frame, key, headers) => {
      expect(read(frame ? framed(bytes) : bytes, { key, headers, accountFrom: { in: 'key' } })).not.toBe('');
    }),
    { seed: 18, numRuns: 1000 },
  );
});

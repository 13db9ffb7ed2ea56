import { beforeAll, describe, expect, it } from 'vitest';
import { newCustomer, startServer, type Customer, type Server } from '../harness/index.js';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const publish = (body: unknown) => server.post('/v1/messages', body);
const nested = (depth: number): unknown => (depth === 0 ? 1 : { a: nested(depth - 1) });

describe('an invalid message', () => {
  const cases: [what: string, fields: Record<string, unknown>, field: string, cause?: RegExp][] = [
    ['no event', { event: undefined }, 'event'],
    ['an unknown event', { event: 'job.started' }, 'event', /job\.completed/],
    ['no account', { account_id: undefined }, 'account_id'],
    ['a space in the account', { account_id: 'acct 42' }, 'account_id'],
    ['an account of 129 characters', { account_id: 'a'.repeat(129) }, 'account_id'],
    ['a number for an account', { account_id: 42 }, 'account_id'],
    ['no data', { data: undefined }, 'data'],
    ['a list for data', { data: [] }, 'data'],
    ['no job id', { data: {} }, 'data.job_id'],
    ['an empty job id', { data: { job_id: '' } }, 'data.job_id'],
    ['a job id of 257 characters', { data: { job_id: 'j'.repeat(257) } }, 'data.job_id'],
    ['NUL in the job id', { data: { job_id: 'a\0b' } }, 'data.job_id'],
    ['a lone surrogate in the job id', { data: { job_id: 'a\ud800' } }, 'data.job_id'],
    ['a line break in the id', { id: 'a\nb' }, 'id'],
    ['a batch with no batch id', { event: 'batch.completed' }, 'data.batch_id'],
    ['an item with no batch id', { event: 'batch.item.completed' }, 'data.batch_id'],
    ['an item with no job id', { event: 'batch.item.completed', data: { batch_id: 'b' } }, 'data.job_id'],
    ['a time with no zone', { timestamp: '2025-01-15T10:30:02' }, 'timestamp', /zone/],
    ['a bare number for a time', { timestamp: 1736937002 }, 'timestamp', /ambiguous|seconds/],
    ['the year 0000', { timestamp: '0000-01-01T00:00:00Z' }, 'timestamp'],
    ['the 30th of February', { timestamp: '2025-02-30T00:00:00Z' }, 'timestamp'],
    ['a number for a URL', { webhook_url: 7 }, 'webhook_url'],
    ['text for item_events', { item_events: 'true' }, 'item_events'],
    ['a batch size of 0', { batch_size: 0 }, 'batch_size'],
    ['a batch size of 1.5', { batch_size: 1.5 }, 'batch_size'],
  ];
  let customer: Customer;
  beforeAll(async () => {
    customer = await newCustomer(server);
  });

  it.each(cases)('with %s gets 400, naming the field', async (_, fields, field, cause = /./) => {
    const { status, headers, body } = await publish(customer.job('job_1', fields));

    expect(status).toBe(400);
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect(body.errors).toEqual([{ field, message: expect.stringMatching(cause) }]);
  });

  it('is rejected alone in an array, and the others go through in order', async () => {
    const invalid = [...cases.map(([, fields]) => customer.job('job_bad', fields)), null, 'text', []];

    const { status, body } = await publish([customer.job('job_a'), ...invalid, customer.job('job_z')]);

    expect(status).toBe(202);
    expect(body.data.map((outcome: any) => outcome.status)).toEqual([
      'accepted',
      ...invalid.map(() => 'rejected'),
      'accepted',
    ]);
    expect(await customer.receivedJobs()).toEqual(['job_a', 'job_z']);
  });

  it.each(['9007199254740993', '-9007199254740992', '1e400'])('with the number %s is never rounded', async (number) => {
    const text = JSON.stringify(customer.job('job_big', {}, { size_bytes: 0 })).replace(':0}', `:${number}}`);

    const { status, body } = await publish(text);

    expect(status).toBe(400);
    expect(body.errors).toMatchObject([{ field: 'data.size_bytes' }]);
  });

  it.each([
    ['is not JSON', '{'],
    ['is not UTF-8', Buffer.from('{"event":"\xff"}', 'latin1')],
    ['is null', 'null'],
  ])('that %s gets 400', async (_, body) => {
    expect((await publish(body)).status).toBe(400);
  });
});

describe('a valid message', () => {
  it.each([
    ['2025-01-15T10:30:02Z', '2025-01-15T10:30:02Z'],
    ['2025-01-15T12:30:02.999999999+02:00', '2025-01-15T10:30:02Z'],
    ['2025-01-14T23:00:02-11:30', '2025-01-15T10:30:02Z'],
  ])('with the time %s goes out as %s', async (timestamp, expected) => {
    const customer = await newCustomer(server);

    await publish(customer.job('job_1', { timestamp }));

    expect(await customer.received()).toEqual([
      { event: 'job.completed', timestamp: expected, data: { job_id: 'job_1' } },
    ]);
  });

  it('takes null for absent, ignores unknown fields, and gets the time of the request', async () => {
    const customer = await newCustomer(server);
    const absent = { id: null, timestamp: null, webhook_url: null, item_events: null, batch_size: null };
    const before = Date.now();

    await publish(customer.job('job_1', { ...absent, trace: 'ignored' }));

    const [body] = await customer.received();
    expect(Object.keys(body)).toEqual(['event', 'timestamp', 'data']);
    expect(Date.parse(body.timestamp)).toBeGreaterThan(before - 2000);
    expect(Date.parse(body.timestamp)).toBeLessThanOrEqual(Date.now());
  });

  it('may have a byte order mark, CRLF and indentation', async () => {
    const customer = await newCustomer(server);

    await publish(`\ufeff${JSON.stringify(customer.job('job_1'), null, 2).replaceAll('\n', '\r\n')}\r\n`);

    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('keeps every other field of data as it is', async () => {
    const customer = await newCustomer(server);
    const data = '{"job_id":"job_1","nul":"\\u0000","half":"\\ud800","__proto__":{"a":null},"max":9007199254740991}';

    await publish(`{"event":"job.failed","account_id":"${customer.id}","data":${data}}`);

    const [request] = await customer.receiver.waitFor(1);
    expect(request?.body.toString()).toContain(`"data":${data}}`);
  });

  it('may have ids of the greatest length, in characters of several bytes', async () => {
    const customer = await newCustomer(server);
    const long = (start: number) => String.fromCodePoint(...Array.from({ length: 256 }, (_, i) => start + i * 7));

    await publish(customer.job(long(0x4e00), { id: long(0x5e00) }, { batch_id: long(0x6e00) }));

    expect(await customer.receivedJobs()).toEqual([long(0x4e00)]);
  });
});

describe('the limits', () => {
  it('let an outgoing body be 100 KiB, and not a byte more', async () => {
    const customer = await newCustomer(server);
    const timestamp = '2025-01-15T10:30:02Z';
    const empty = JSON.stringify({ event: 'job.completed', timestamp, data: { job_id: 'job_1', pad: '' } });
    const pad = 'é'.repeat(1000) + 'x'.repeat(100 * 1024 - empty.length - 2000);

    const over = await publish(customer.job('job_2', { timestamp }, { pad: `${pad}x` }));
    await publish(customer.job('job_1', { timestamp }, { pad }));

    expect(over).toMatchObject({ status: 400, body: { errors: [{ field: 'data' }] } });
    expect((await customer.receiver.waitFor(1))[0]?.body).toHaveLength(100 * 1024);
  });

  it('reject a message over 256 KiB, even when the excess is in a field that is ignored', async () => {
    const customer = await newCustomer(server);
    const large = customer.job('job_large', { ignored: 'x'.repeat(256 * 1024) });

    const alone = await publish(large);
    const inArray = await publish([large, customer.job('job_small', { ignored: 'x'.repeat(250 * 1024) })]);

    expect(alone.status).toBe(400);
    expect(inArray.body.data).toMatchObject([{ status: 'rejected' }, { status: 'accepted' }]);
  });

  it('reject nesting beyond 32, also when it is deep enough to overflow a stack', async () => {
    const customer = await newCustomer(server);
    const abyss = JSON.stringify(customer.job('job_3', {}, { deep: 0 })).replace(
      ':0}',
      `:${'['.repeat(40_000)}${']'.repeat(40_000)}}`,
    );

    expect((await publish(customer.job('job_1', {}, { deep: nested(30) }))).status).toBe(202);
    expect((await publish(customer.job('job_2', {}, { deep: nested(33) }))).status).toBe(400);
    expect((await publish(abyss)).status).toBe(400);
  });

  it('refuse a request of 1,001 messages as a whole', async () => {
    const customer = await newCustomer(server);

    const { status } = await publish(Array.from({ length: 1001 }, (_, i) => customer.job(`job_${i}`)));

    expect([400, 413]).toContain(status);
    expect(await customer.deliveries()).toEqual([]);
  });
});

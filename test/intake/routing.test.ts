import { beforeAll, describe, expect, it } from 'vitest';
import { newCustomer, startServer, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const publish = async (body: unknown) => (await server.post('/v1/messages', body)).body;
const jobs = (customer: Customer, count: number) => Array.from({ length: count }, (_, i) => customer.job(`job_${i}`));

async function pathsReached(customer: Customer): Promise<string[]> {
  await customer.received();
  return customer.receiver.requests.map(({ path }) => path).sort();
}

describe('routing', () => {
  const item = 'batch.item.completed';

  it.each([
    ['job.completed', undefined, ['/all', '/completed']],
    ['job.failed', undefined, ['/all']],
    ['batch.completed', undefined, ['/all']],
    [item, undefined, ['/items']],
    [item, true, ['/all', '/items']],
    [item, false, []],
    ['job.completed', false, ['/all', '/completed']],
  ])('sends %s with item_events %s to %j', async (event, item_events, expected) => {
    const customer = await newCustomer(server, { endpoint: false });
    await customer.addEndpoint('/all');
    await customer.addEndpoint('/completed', { event_types: ['job.completed'] });
    await customer.addEndpoint('/items', { event_types: [item] });
    await customer.addEndpoint('/disabled', { enabled: false });
    await server.delete(`${customer.path}/endpoints/${await customer.addEndpoint('/deleted')}`);

    const outcome = await publish(customer.job('job_1', { event, item_events }, { batch_id: 'batch_1' }));

    expect(outcome).toMatchObject(expected.length > 0 ? { status: 'accepted' } : { reason: 'not_subscribed' });
    expect(outcome.delivery_ids).toHaveLength(expected.length);
    expect(await pathsReached(customer)).toEqual(expected);
  });

  it('lets a webhook_url replace the endpoints, trimmed, and takes an empty one for absent', async () => {
    const customer = await newCustomer(server);

    await publish(customer.job('job_1', { webhook_url: `  ${customer.receiver.origin}/own?token=1 ` }));
    await publish(customer.job('job_2', { webhook_url: '' }));

    expect(await pathsReached(customer)).toEqual(['/hook', '/own?token=1']);
  });

  it('sends item events to a webhook_url only when the message opts in', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const fields = { event: item, webhook_url: customer.receiver.url };

    const silent = await publish(customer.job('job_1', fields, { batch_id: 'batch_1' }));
    await publish(customer.job('job_2', { ...fields, item_events: true }, { batch_id: 'batch_1' }));

    expect(silent).toMatchObject({ status: 'skipped', reason: 'not_subscribed' });
    expect(await customer.receivedJobs()).toEqual(['job_2']);
  });

  it.each([
    ['is no URL', () => 'not a url'],
    ['is not http', (origin: string) => origin.replace('http', 'ftp')],
    ['has a host name of 5 kB', () => `https://${'a'.repeat(5000)}.invalid/`],
    ['is longer than 2,048 characters', (origin: string) => `${origin}/${'a'.repeat(2048)}`],
  ])('skips a message whose webhook_url %s, and never falls back to the endpoints', async (_, url) => {
    const customer = await newCustomer(server);

    const outcome = await publish(customer.job('job_1', { webhook_url: url(customer.receiver.origin) }));

    expect(outcome).toMatchObject({ status: 'skipped', reason: 'invalid_webhook_url', delivery_ids: [] });
    expect(await customer.deliveries()).toEqual([]);
  });

  it('creates an account that is new, with a secret, and records that its message had nowhere to go', async () => {
    const customer = await newCustomer(server, { endpoint: false });

    const outcome = await publish(customer.job('job_1'));

    expect(outcome).toMatchObject({ status: 'skipped', reason: 'no_endpoint' });
    expect((await server.get(`${customer.path}/secret`)).body.secret).toMatch(/^whsec_[\w+/]{43}=$/);
  });

  it('finds a message by its job id when all endpoints were disabled', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    await customer.addEndpoint('/off', { enabled: false });

    const { id } = await publish(customer.job(`job_of_${customer.id}`));

    expect(await server.list(`/v1/messages?job_id=job_of_${customer.id}`)).toMatchObject([
      { id, status: 'skipped', reason: 'no_endpoint', delivery_ids: [] },
    ]);
  });
});

describe('a message seen before', () => {
  it('returns the ids of the first, which stands, and writes nothing', async () => {
    const customer = await newCustomer(server);
    const history = () => server.list(`/v1/audit/events?account_id=${customer.id}`);
    const first = await publish(customer.job('job_1', {}, { pages: 1 }));
    await customer.received();
    const before = await history();

    const second = await publish(customer.job('job_1', {}, { pages: 2 }));

    expect(second).toMatchObject({ status: 'duplicate', id: first.id, delivery_ids: first.delivery_ids });
    expect(await history()).toEqual(before);
    expect(await customer.received()).toMatchObject([{ data: { pages: 1 } }]);
  });

  it('is known by account, type and id, or without an id by batch and job', async () => {
    const [customer, other] = [await newCustomer(server), await newCustomer(server)];
    const expectations: [unknown, string][] = [
      [customer.job('job_1'), 'accepted'],
      [customer.job('job_1'), 'duplicate'],
      [other.job('job_1'), 'accepted'],
      [customer.job('job_1', { event: 'job.failed' }), 'accepted'],
      [customer.job('job_1', {}, { batch_id: 'b' }), 'accepted'],
      [customer.job('job_1', { id: 'job_1' }), 'accepted'],
      [customer.job('job_2', { id: 'job_1' }), 'duplicate'],
      [customer.job('b:c', {}, { batch_id: 'a' }), 'accepted'],
      [customer.job('c', {}, { batch_id: 'a:b' }), 'accepted'],
    ];

    const { data } = await publish(expectations.map(([message]) => message));

    expect(data.map((outcome: any) => outcome.status)).toEqual(expectations.map(([, status]) => status));
    expect(data[1]).toMatchObject({ id: data[0].id, delivery_ids: data[0].delivery_ids });
  });

  it('is a duplicate also when the first was skipped', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const first = await publish(customer.job('job_1'));
    await customer.addEndpoint();

    expect(await publish(customer.job('job_1'))).toMatchObject({ status: 'duplicate', id: first.id, delivery_ids: [] });
  });
});

describe.skipIf(lacks('postgres'))('two servers on one database', () => {
  let servers: Server[];
  beforeAll(async () => {
    servers = [server, await startServer({ env: server.env })];
  });
  const publishAtOnce = (bodies: unknown[]) =>
    Promise.all(bodies.map((body, i) => (servers[i % 2] ?? server).post('/v1/messages', body)));

  it('make one account and one delivery of a message that 20 clients post at once', async () => {
    const customer = await newCustomer(server, { endpoint: false });

    const replies = await publishAtOnce(Array(20).fill(customer.job('job_1', { webhook_url: customer.receiver.url })));

    expect(replies.map(({ body }) => body.status).sort()).toEqual(['accepted', ...Array(19).fill('duplicate')]);
    expect(new Set(replies.map(({ body }) => `${body.id} ${body.delivery_ids}`)).size).toBe(1);
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('make 500 deliveries of the same 500 messages in opposite orders', async () => {
    const customer = await newCustomer(server);
    const messages = jobs(customer, 500);

    const replies = await publishAtOnce([messages, messages.toReversed()]);

    expect(replies.map(({ status }) => status)).toEqual([202, 202]);
    expect(replies.flatMap(({ body }) => body.data).filter(({ status }) => status === 'accepted')).toHaveLength(500);
    expect(await customer.receivedJobs()).toHaveLength(500);
  });

  it('send one batch.completed when the last items arrive at once', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    await customer.addEndpoint('/hook', { event_types: ['batch.completed'] });
    const items = (batch_id: string) =>
      Array.from({ length: 6 }, (_, i) => customer.job(`job_${i}`, { batch_size: 6 }, { batch_id }));

    await publishAtOnce(['a', 'b', 'c', 'd'].flatMap(items));

    expect((await customer.received()).map(({ data }) => `${data.batch_id} ${data.completed_items}`).sort()).toEqual([
      'a 6',
      'b 6',
      'c 6',
      'd 6',
    ]);
  });
});

describe.skipIf(lacks('postgres'))('the largest request', () => {
  it('records 1,000 messages, each to 50 endpoints', async () => {
    const intakeOnly = await startServer({ env: { ROLES: 'api' } });
    const customer = await newCustomer(intakeOnly, { endpoint: false });
    for (let i = 0; i < 50; i++) await customer.addEndpoint(`/${i}`);

    const { status, body } = await intakeOnly.post('/v1/messages', jobs(customer, 1000));

    expect(status).toBe(202);
    expect(new Set(body.data.flatMap((outcome: any) => outcome.delivery_ids)).size).toBe(50_000);
    expect(await intakeOnly.query('SELECT count(*)::int FROM open_deliveries')).toEqual([{ count: 50_000 }]);
  });
});

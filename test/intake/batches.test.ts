import { beforeAll, describe, expect, it } from 'vitest';
import { newCustomer, startServer, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const publish = async (body: unknown) => (await server.post('/v1/messages', body)).body;
const tally = async (customer: Customer) => (await server.get(`${customer.path}/batches/batch_1`)).body;

function item(customer: Customer, jobId: string, fields = {}, data = {}) {
  return customer.job(jobId, { event: 'batch.item.completed', ...fields }, { batch_id: 'batch_1', ...data });
}

function completed(customer: Customer, fields = {}) {
  return {
    event: 'batch.completed',
    account_id: customer.id,
    data: { batch_id: 'batch_1', by: 'producer' },
    ...fields,
  };
}

const WAYS = ['one request', 'separate requests'];

async function publishIn(how: string, messages: object[]): Promise<any[]> {
  if (how === 'one request') return (await publish(messages)).data;
  const outcomes = [];
  for (const message of messages) outcomes.push(await publish(message));
  return outcomes;
}

async function completions(customer: Customer): Promise<unknown[]> {
  return (await customer.received()).filter(({ event }) => event === 'batch.completed').map(({ data }) => data);
}

it('derives batch.completed after the last item, counting skipped items and both kinds of failure', async () => {
  const customer = await newCustomer(server);
  await publish([
    item(customer, 'job_1', { batch_size: 4 }),
    item(customer, 'job_2', {}, { status: 'failed' }),
    item(customer, 'job_3', { event: 'job.failed' }),
  ]);
  expect(await completions(customer)).toEqual([]);
  expect(await tally(customer)).toMatchObject({ status: 'open', batch_size: 4, completed_items: 1, failed_items: 2 });

  await publish(item(customer, 'job_4', { event: 'job.completed' }));

  expect(JSON.stringify(await completions(customer))).toBe(
    '[{"batch_id":"batch_1","status":"completed","total_items":4,"completed_items":2,"failed_items":2}]',
  );
  expect((await customer.received()).map(({ event }) => event).sort()).toEqual([
    'batch.completed',
    'job.completed',
    'job.failed',
  ]);
  expect(await tally(customer)).toMatchObject({ status: 'completed' });
});

it.each(WAYS)('counts a job once, and lets the first size and URL stand, in %s', async (how) => {
  const customer = await newCustomer(server, { endpoint: false });
  const url = (path: string) => customer.receiver.origin + path;
  const items = [
    item(customer, 'job_1', { batch_size: 2, webhook_url: url('/first') }),
    item(customer, 'job_1', { id: 'correction', batch_size: 1, webhook_url: url('/second') }, { status: 'failed' }),
    item(customer, 'job_2', { batch_size: 9, webhook_url: url('/third') }),
  ];

  await publishIn(how, items);

  expect(await completions(customer)).toMatchObject([{ total_items: 2, completed_items: 1, failed_items: 1 }]);
  expect(customer.receiver.requests.map(({ path }) => path)).toEqual(['/first']);
});

it('counts the items that came before the size was known', async () => {
  const customer = await newCustomer(server);

  await publish(item(customer, 'job_1'));
  await publish(item(customer, 'job_2', { batch_size: 2 }));

  expect(await completions(customer)).toMatchObject([{ total_items: 2 }]);
});

it('sends nothing more for an item beyond the size, or for a batch.completed published afterwards', async () => {
  const customer = await newCustomer(server);
  await publish(item(customer, 'job_1', { batch_size: 1 }));

  await publish(item(customer, 'job_2', { batch_size: 1 }));
  const late = await publish(completed(customer, { id: 'late', data: { batch_id: 'batch_1', total_items: 2 } }));

  expect(late).toMatchObject({ status: 'duplicate', id: (await tally(customer)).message_id });
  expect(await completions(customer)).toMatchObject([{ total_items: 1 }]);
});

it.each(WAYS)(
  'sends a published batch.completed once, whatever its id, and derives none after it, in %s',
  async (how) => {
    const customer = await newCustomer(server);
    const messages = [
      completed(customer, { id: 'a' }),
      completed(customer, { id: 'b' }),
      item(customer, 'job_1', { batch_size: 1 }),
    ];

    await publishIn(how, messages);

    expect(await completions(customer)).toEqual([{ batch_id: 'batch_1', by: 'producer' }]);
  },
);

describe.each(WAYS)('in %s', (how) => {
  const [FAILED, COMPLETED] = [{ status: 'failed' }, { status: 'completed' }];

  it.each([
    ['job.failed, then job.completed', [[{ event: 'job.failed' }], [{ event: 'job.completed' }]], 0],
    ['job.completed, then job.failed', [[{ event: 'job.completed' }], [{ event: 'job.failed' }]], 1],
    [
      'a failed item, then a completed one',
      [
        [{}, FAILED],
        [{}, COMPLETED],
      ],
      0,
    ],
    [
      'those two, and both again',
      [
        [{}, FAILED],
        [{}, COMPLETED],
        [{}, FAILED],
        [{}, COMPLETED],
      ],
      0,
    ],
    [
      'three reports',
      [
        [{ id: '1' }, FAILED],
        [{ id: '2' }, COMPLETED],
        [{ id: '3' }, FAILED],
      ],
      1,
    ],
    ['job.failed, then an item with no status', [[{ event: 'job.failed' }], [{}]], 1],
    ['those two, then job.completed', [[{ event: 'job.failed' }], [{}], [{ event: 'job.completed' }]], 0],
  ])("counts a job's latest report: %s", async (_, reports, failures) => {
    const customer = await newCustomer(server);

    await publishIn(how, [
      item(customer, 'job_0', { batch_size: 3 }, FAILED),
      ...reports.map(([fields, data]) => item(customer, 'job_1', fields, data)),
      item(customer, 'job_2'),
      item(customer, 'job_0', { event: 'job.completed' }),
    ]);

    const counts = { total_items: 3, completed_items: 2 - failures, failed_items: 1 + failures };
    expect(await completions(customer)).toMatchObject([counts]);
    expect(await tally(customer)).toMatchObject(counts);
  });

  it("rejects the producer's own completion if it says more than the derived one that was sent", async () => {
    const customer = await newCustomer(server);

    const [, own] = await publishIn(how, [item(customer, 'job_1', { batch_size: 1 }), completed(customer)]);

    expect(own.errors).toEqual([{ field: 'data', message: expect.stringContaining('batch_size') }]);
    expect(await completions(customer)).toMatchObject([{ total_items: 1 }]);
  });

  it('sends the derived completion to the first webhook_url that is usable', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const to = (webhook_url: string) => item(customer, 'job_1', { batch_size: 1, webhook_url });

    await publishIn(how, [to('not a url'), to('not a url'), to(`${customer.receiver.origin}/good`)]);

    expect(await completions(customer)).toMatchObject([{ total_items: 1 }]);
  });

  it('sends a published completion whose webhook_url was unusable the first time', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const urls = ['not a url', 'not a url', customer.receiver.origin, 'not a url'];

    const outcomes = await publishIn(
      how,
      urls.map((webhook_url) => completed(customer, { webhook_url })),
    );

    expect(outcomes.map(({ status }) => status)).toEqual(['skipped', 'duplicate', 'accepted', 'duplicate']);
    expect(await completions(customer)).toHaveLength(1);
  });

  it.each([{}, { id: 'key' }])('sends a job whose webhook_url was unusable the first time, with %o', async (fields) => {
    const customer = await newCustomer(server, { endpoint: false });
    const [bad, good] = ['not a url', customer.receiver.origin];
    const job = (id: string, webhook_url: string) => customer.job(id, { ...fields, webhook_url });

    const outcomes = await publishIn(
      how,
      [bad, bad, good, bad, good].map((url) => job('job_1', url)),
    );

    expect(outcomes.map(({ status }) => status).join()).toBe('skipped,duplicate,accepted,duplicate,duplicate');
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('takes an unusable webhook_url after a good one for a duplicate', async () => {
    const customer = await newCustomer(server);

    const [first, second] = await publishIn(how, [customer.job('j'), customer.job('j', { webhook_url: 'not a url' })]);

    expect(second).toMatchObject({ status: 'duplicate', id: first.id });
  });
});

it('leaves a batch open while its only webhook_url is unusable, until an admin completes it', async () => {
  const customer = await newCustomer(server);
  await publish(item(customer, 'job_1', { batch_size: 1, webhook_url: 'not a url' }));

  expect(await server.list(`${customer.path}/messages?event=batch.completed`)).toMatchObject([
    { status: 'skipped', reason: 'invalid_webhook_url' },
  ]);
  expect(await tally(customer)).toMatchObject({ status: 'open' });
  await server.post(`${customer.path}/batches/batch_1/complete`);
  expect(await tally(customer)).toMatchObject({ status: 'completed' });
});

it('tells the customer how many items are missing from a batch that an admin completes', async () => {
  const customer = await newCustomer(server);
  await publish(item(customer, 'job_1', { batch_size: 5 }));
  expect(await tally(customer)).toMatchObject({ total_items: 1, missing_items: 4 });

  await server.post(`${customer.path}/batches/batch_1/complete`);

  const counts = { total_items: 5, completed_items: 1, failed_items: 0, missing_items: 4 };
  expect(await completions(customer)).toEqual([{ batch_id: 'batch_1', status: 'incomplete', ...counts }]);
  expect((await server.post(`${customer.path}/batches/batch_1/complete`)).body.status).toBe('duplicate');
  expect((await publish(completed(customer))).errors).toMatchObject([{ field: 'data' }]);
});

it('keeps the order of publishing at an ordered endpoint, in the feed and in the list of messages', async () => {
  const customer = await newCustomer(server);
  const [endpoint] = await server.list(`${customer.path}/endpoints`);
  await server.patch(`${customer.path}/endpoints/${endpoint.id}`, { ordered: true });

  await publish([
    customer.job('job_1'),
    completed(customer, { data: { batch_id: 'published' } }),
    customer.job('job_2'),
    item(customer, 'skipped', { batch_size: 1 }),
    customer.job('job_3'),
  ]);

  const order = ['job_1', 'published', 'job_2', 'skipped', 'batch_1', 'job_3'];
  const nameOf = ({ job_id, batch_id }: any) => job_id ?? batch_id;
  expect((await customer.received()).map(({ data }) => nameOf(data))).toEqual(order.filter((id) => id !== 'skipped'));
  expect((await server.get(`${customer.path}/feed`)).body.data.map(({ data }) => nameOf(data))).toEqual(order);
  expect((await server.list(`${customer.path}/messages`)).map(nameOf).reverse()).toEqual(order);
});

it('keeps batches of the same id apart between accounts', async () => {
  const [one, other] = [await newCustomer(server), await newCustomer(server)];

  await publish([item(one, 'job_1', { batch_size: 2 }), item(other, 'job_2', { batch_size: 2 })]);

  expect([await tally(one), await tally(other)]).toMatchObject([{ status: 'open' }, { status: 'open' }]);
});

it.skipIf(lacks('postgres'))('leaves a history that verifies after all of this', () => expectCleanHistory(server));

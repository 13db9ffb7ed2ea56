import { beforeAll, expect, it } from 'vitest';
import { newCustomer, startServer, type Customer, type Server } from '../harness/index.js';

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

it.each(['one request', 'separate requests'])(
  'counts a job once, and lets the first size, URL and outcome stand, in %s',
  async (how) => {
    const customer = await newCustomer(server, { endpoint: false });
    const url = (path: string) => customer.receiver.origin + path;
    const items = [
      item(customer, 'job_1', { batch_size: 2, webhook_url: url('/first') }),
      item(customer, 'job_1', { id: 'correction', batch_size: 1, webhook_url: url('/second') }, { status: 'failed' }),
      item(customer, 'job_2', { batch_size: 9, webhook_url: url('/third') }),
    ];

    for (const body of how === 'one request' ? [items] : items) await publish(body);

    expect(await completions(customer)).toMatchObject([{ total_items: 2, completed_items: 2, failed_items: 0 }]);
    expect(customer.receiver.requests.map(({ path }) => path)).toEqual(['/first']);
  },
);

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
  const late = await publish(completed(customer, { id: 'late' }));

  expect(late).toMatchObject({ status: 'duplicate', id: (await tally(customer)).message_id });
  expect(await completions(customer)).toMatchObject([{ total_items: 1 }]);
});

it.each(['one request', 'separate requests'])(
  'sends a published batch.completed once, whatever its id, and derives none after it, in %s',
  async (how) => {
    const customer = await newCustomer(server);
    const messages = [
      completed(customer, { id: 'a' }),
      completed(customer, { id: 'b' }),
      item(customer, 'job_1', { batch_size: 1 }),
    ];

    for (const body of how === 'one request' ? [messages] : messages) await publish(body);

    expect(await completions(customer)).toEqual([{ batch_id: 'batch_1', by: 'producer' }]);
  },
);

it("skips the derived message when the batch's webhook_url is unusable", async () => {
  const customer = await newCustomer(server);

  await publish(item(customer, 'job_1', { batch_size: 1, webhook_url: 'not a url' }));

  expect(await server.list(`${customer.path}/messages?event=batch.completed`)).toMatchObject([
    { status: 'skipped', reason: 'invalid_webhook_url' },
  ]);
});

it('keeps batches of the same id apart between accounts', async () => {
  const [one, other] = [await newCustomer(server), await newCustomer(server)];

  await publish([item(one, 'job_1', { batch_size: 2 }), item(other, 'job_2', { batch_size: 2 })]);

  expect([await tally(one), await tally(other)]).toMatchObject([{ status: 'open' }, { status: 'open' }]);
});

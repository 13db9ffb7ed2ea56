import { beforeAll, describe, expect, it } from 'vitest';
import { countStuckBatches } from '#messages';
import { Database } from '#platform';
import { loadSettings, withApplication } from '#server';
import { connect, newCustomer, runCli, startServer, waitFor, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { expectCleanHistory } from './history-is-clean.js';

describe.skipIf(lacks('postgres'))('a batch that waits for items', () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
  });

  const publish = async (body: unknown) => (await server.post('/v1/messages', body)).body;
  const item = (customer: Customer, batch_id: string, jobId: string, fields = {}) =>
    customer.job(jobId, { batch_size: 3, ...fields }, { batch_id });
  const complete = (customer: Customer, batchId: string) => server.post(`${customer.path}/batches/${batchId}/complete`);
  const completions = async (customer: Customer) =>
    (await customer.received()).filter(({ event }) => event === 'batch.completed').map(({ data }) => data);

  it('is listed with the others, oldest first, by page, time and account, until it is completed', async () => {
    const [one, other] = [await newCustomer(server), await newCustomer(server)];
    await publish([item(one, 'a', 'job_1'), item(one, 'b', 'job_1'), item(one, 'full', 'job_1', { batch_size: 1 })]);
    await one.received();
    await publish(item(other, 'unsized', 'job_1', { batch_size: null }));

    const all = await server.list('/v1/batches?status=open');
    const names = async (query: string) => (await server.list(`/v1/batches?${query}`)).map((b) => b.batch_id).sort();
    expect(all).toHaveLength(3);
    expect(all[2]).toEqual((await server.get(`${other.path}/batches/unsized`)).body);
    expect(all[0]).toMatchObject({ account_id: one.id, status: 'open', batch_size: 3, total_items: 1 });
    expect(await names(`until=${all[2].created_at}`)).toEqual(['a', 'b']);
    expect(await names(`since=${all[2].created_at}`)).toEqual(['unsized']);
    expect(await names(`account_id=${other.id}`)).toEqual(['unsized']);

    const first = (await server.get('/v1/batches?limit=1')).body;
    const rest = (await server.get(`/v1/batches?limit=2&cursor=${first.next_cursor}`)).body;
    expect([[...first.data, ...rest.data], rest.next_cursor]).toEqual([all, null]);
    expect((await server.get('/v1/batches?cursor=x')).status).toBe(400);

    const anHourAfter = ({ created_at }: any) => new Date(Date.parse(created_at) + 3_600_000);
    const stuck = await withApplication(loadSettings(server.env), (app) =>
      app
        .get(Database)
        .read((session) => Promise.all([all[0], all[2]].map((b) => countStuckBatches(session, anHourAfter(b))))),
    );
    expect(stuck).toMatchObject([
      { count: 0, oldestAt: null },
      { count: 2, capped: false, oldestAt: new Date(all[0].created_at) },
    ]);

    await complete(one, 'a');
    expect(await names('')).toEqual(['b', 'unsized']);
  });

  it('is completed with the counts so far, once, whatever comes later', async () => {
    const customer = await newCustomer(server);
    await publish([item(customer, 'b', 'job_1'), item(customer, 'b', 'job_2', { event: 'job.failed' })]);

    const { status, body: outcome } = await complete(customer, 'b');
    expect([status, outcome.status]).toEqual([202, 'accepted']);
    expect((await complete(customer, 'b')).body).toEqual({ ...outcome, status: 'duplicate' });
    await publish(item(customer, 'b', 'job_3'));
    const own = await publish({
      event: 'batch.completed',
      account_id: customer.id,
      id: 'own',
      data: { batch_id: 'b' },
    });

    expect(own).toMatchObject({ status: 'duplicate', id: outcome.id });
    expect(await completions(customer)).toEqual([
      { batch_id: 'b', status: 'incomplete', total_items: 3, completed_items: 1, failed_items: 1, missing_items: 1 },
    ]);
    expect(await server.list(`/v1/audit/events?type=BatchCompleted&account_id=${customer.id}`)).toMatchObject([
      { actor: (await server.get('/v1/me')).body.id },
    ]);
  });

  it("is completed to its items' own URL", async () => {
    const customer = await newCustomer(server);
    await publish(item(customer, 'b', 'job_1', { webhook_url: `${customer.receiver.origin}/own` }));
    await complete(customer, 'b');

    expect(await completions(customer)).toHaveLength(1);
    expect((await customer.deliveries()).map(({ url }) => url)).toEqual(
      Array(2).fill(`${customer.receiver.origin}/own`),
    );
  });

  it.each([
    { which: 'its last item', batch_size: 3, outcome: 'duplicate' },
    { which: 'another item', batch_size: 4, outcome: 'accepted' },
  ])(
    'is completed once, with that item counted, when $which arrives at the same moment',
    async ({ batch_size, outcome }) => {
      const customer = await newCustomer(server);
      await publish([item(customer, 'b', 'job_1', { batch_size }), item(customer, 'b', 'job_2')]);
      // The call to complete has read the batch, and waits behind the item, which cannot commit yet.
      const holder = await connect(server.env.DATABASE_URL!);
      await holder.query('BEGIN; LOCK TABLE batches IN SHARE MODE');
      const waiting = (count: number) =>
        waitFor(async () => {
          const text = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
          return (await server.query(text)).length >= count;
        });
      const arriving = publish(item(customer, 'b', 'job_3'));
      await waiting(1);
      const byHand = complete(customer, 'b');
      await waiting(2);
      await holder.query('COMMIT');
      await holder.end();

      expect([(await arriving).status, (await byHand).body.status]).toEqual(['accepted', outcome]);
      expect(await completions(customer)).toMatchObject([{ completed_items: 3 }]);
    },
  );

  it('is completed only by an admin, and only if it exists', async () => {
    const customer = await newCustomer(server);
    await publish(item(customer, 'b', 'job_1'));
    const keyOf = async (fields: object) => (await server.post('/v1/api-keys', { name: 'Key', ...fields })).body.key;
    const [support, own] = [
      await keyOf({ role: 'support' }),
      await keyOf({ role: 'account', account_id: customer.id }),
    ];

    expect((await server.post(`${customer.path}/batches/b/complete`, {}, { key: support })).status).toBe(403);
    expect((await server.get('/v1/batches', { key: support })).status).toBe(200);
    expect((await server.get('/v1/batches', { key: own })).status).toBe(403);
    expect((await complete(customer, 'other')).status).toBe(404);
    expect((await server.post('/v1/accounts/nobody/batches/b/complete')).status).toBe(404);
    expect((await server.get('/v1/accounts/nobody')).status).toBe(404);
  });

  it('is routed and completed while its account is paused, and only a test goes out until that ends', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const endpoint = await customer.addEndpoint();
    await server.post(`${customer.path}/pause`);
    await server.post(`${customer.path}/endpoints/${endpoint}/pause`);

    expect((await publish(item(customer, 'b', 'job_1'))).status).toBe('accepted');
    expect((await complete(customer, 'b')).body.status).toBe('accepted');
    await server.post(`${customer.path}/endpoints/${endpoint}/test`);
    await customer.receiver.waitFor(1);
    expect(customer.receiver.requests.map(({ json }) => json.data.test)).toEqual([true]);

    await server.post(`${customer.path}/resume`);
    await server.post(`${customer.path}/endpoints/${endpoint}/resume`);
    expect(await customer.received()).toHaveLength(3);
  });

  it('leaves the list when its account is closed, and nothing is sent', async () => {
    const customer = await newCustomer(server);
    await publish(item(customer, 'b', 'job_1', { webhook_url: `${customer.receiver.origin}/own` }));
    await customer.received();
    await server.delete(customer.path);

    expect(await server.list(`${customer.path}/messages?event=batch.completed`)).toMatchObject([
      { status: 'skipped', reason: 'account_closed' },
    ]);
    expect(await server.list(`/v1/batches?account_id=${customer.id}`)).toEqual([]);
  });

  it('has its items counted without a write to any index of batches', async () => {
    const customer = await newCustomer(server);
    const indexes = `
      SELECT pg_get_indexdef(indexrelid) AS definition FROM pg_index WHERE indrelid = 'batches'::regclass`;
    const row = async () => (await server.query('SELECT * FROM batches WHERE account_id = $1', [customer.id]))[0];
    await publish(item(customer, 'b', 'job_1'));
    const before = await row();
    await publish(item(customer, 'b', 'job_2'));
    const changed = Object.entries(await row()).filter(([column, value]) => String(value) !== String(before[column]));

    const definitions = (await server.query(indexes)).map(({ definition }) => definition).join('\n');
    expect(definitions).toContain('batches_open');
    expect(changed.map(([column]) => column)).toContain('completed_items');
    for (const column of [...changed.map(([name]) => name), 'updated_at']) expect(definitions).not.toContain(column);
  });

  it('leaves a history that verifies, and that a rebuild gives the same list from', async () => {
    const before = await server.list('/v1/batches');
    await expectCleanHistory(server);
    await server.query('DELETE FROM batches');
    expect((await runCli(['rebuild'], { env: server.env })).code).toBe(0);
    expect(await server.list('/v1/batches')).toEqual(before);
  });
});

import { beforeAll, describe, expect, test } from 'vitest';
import { runCli, scrape, startServer, waitFor, waitForMetric, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { attemptsAt, bodyOf, Customer, lastingReceiver } from './customer.js';

let server: Server;

/** Waits until that many of the account's deliveries have been found due, and been put aside instead of sent. */
async function parked(customer: Customer, count: number): Promise<void> {
  const text = `SELECT FROM open_deliveries WHERE account_id = $1 AND state = 'paused'`;
  await waitFor(async () => (await server.query(text, [customer.id])).length === count, { what: `${count} parked` });
}

describe.skipIf(lacks('postgres'))('a pause', () => {
  beforeAll(async () => {
    server = await startServer({ env: { RETRY_SCHEDULE: '100ms' } });
    await startServer({ env: { ...server.env, ROLES: 'dispatch' } });
  });

  test.concurrent('of an account holds its endpoints and own URLs, and each goes once after it', async () => {
    const [customer, receiver] = [new Customer(server), await lastingReceiver()];
    await customer.addEndpoint(receiver.url);
    // With their routes cached, the next deliveries would be leased as they are recorded.
    for (const url of [undefined, receiver.url]) await customer.until(await customer.publish(url), 'succeeded');
    bodyOf(await server.post(`${customer.path}/pause`));

    const ids = [await customer.publish(), await customer.publish(receiver.url), ...(await customer.publishMany(30))];
    await parked(customer, ids.length);
    expect(receiver.requests).toHaveLength(2);
    expect(await customer.delivery(ids[1])).toMatchObject({
      status: 'pending',
      attempt_count: 0,
      waiting_reason: 'Its account is paused until somebody resumes it.',
    });

    bodyOf(await server.post(`${customer.path}/resume`));
    for (const id of ids) {
      expect(await customer.until(id, 'succeeded')).toMatchObject({ attempt_count: 1, waiting_reason: null });
      expect(attemptsAt(receiver, id)).toHaveLength(1);
    }
  });

  test.concurrent('of an endpoint holds nothing else, and outlasts the pause of its account', async () => {
    const [customer, paused, other] = [new Customer(server), await lastingReceiver(), await lastingReceiver()];
    const endpoint = await customer.addEndpoint(paused.url);
    await customer.addEndpoint(other.url);
    const until = new Date(Date.now() + 3_600_000).toISOString();
    bodyOf(await server.post(`${endpoint}/pause`, { until }));
    bodyOf(await server.post(`${customer.path}/pause`));
    await customer.publish();
    await parked(customer, 2);

    bodyOf(await server.post(`${customer.path}/resume`));
    await other.waitFor(1);
    await parked(customer, 1);
    expect(paused.requests).toEqual([]);
    const reasons = (await server.list(`${customer.path}/deliveries`)).map(({ waiting_reason }) => waiting_reason);
    expect(new Set(reasons)).toEqual(new Set([null, `Its endpoint is paused until ${until}.`]));

    bodyOf(await server.post(`${endpoint}/resume`));
    await paused.waitFor(1);
  });

  test.concurrent('lets an attempt in flight end, and holds its retry and a manual one', async () => {
    const [customer, receiver] = [new Customer(server), await lastingReceiver([200, 'hang', 200])];
    const endpoint = await customer.addEndpoint(receiver.url);
    const done = await customer.publish();
    await customer.until(done, 'succeeded');
    const failing = await customer.publish();
    const [, inFlight] = await receiver.waitFor(2);
    bodyOf(await server.post(`${endpoint}/pause`));
    expect((await customer.delivery(failing)).waiting_reason).toBeNull();
    inFlight.answer(500);
    expect(await customer.act(done, 'retry')).toBe(202);

    await parked(customer, 2);
    expect(receiver.requests).toHaveLength(2);
    expect(await customer.delivery(failing)).toMatchObject({ status: 'retrying', attempt_count: 1 });

    bodyOf(await server.post(`${endpoint}/resume`));
    for (const id of [done, failing]) await customer.until(id, 'succeeded', 2);
    expect(receiver.requests).toHaveLength(4);
  });

  test.concurrent('lets a test send through, past the backlog, but not a manual retry of it', async () => {
    const [customer, receiver] = [new Customer(server), await lastingReceiver()];
    const endpoint = await customer.addEndpoint(receiver.url);
    bodyOf(await server.post(`${customer.path}/pause`));
    await customer.publishMany(50);
    const { delivery_id: id } = bodyOf(await server.post(`${endpoint}/test`));
    await customer.until(id, 'succeeded');
    await customer.act(id, 'retry');
    await parked(customer, 51);
    expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual([id]);
  });

  test.concurrent('leaves cancelling and disabling as they are', async () => {
    const [customer, receiver] = [new Customer(server), await lastingReceiver()];
    const endpoint = await customer.addEndpoint(receiver.url);
    bodyOf(await server.post(`${endpoint}/pause`));
    const [first, second] = await customer.publishMany(2);
    await parked(customer, 2);
    await customer.act(first, 'cancel');
    expect(await customer.delivery(first)).toMatchObject({ status: 'cancelled', waiting_reason: null });
    bodyOf(await server.patch(endpoint, { enabled: false }));
    await customer.until(second, 'cancelled');
    expect(receiver.requests).toEqual([]);
  });

  test.concurrent('ends by itself at `until`, and the backlog then keeps to the rate limit', async () => {
    const [perSecond, clockSlackMs] = [5, 50];
    const [customer, receiver] = [new Customer(server), await lastingReceiver()];
    const endpoint = await customer.addEndpoint(receiver.url, { rate_limit: perSecond });
    bodyOf(await server.post(`${endpoint}/pause`));
    const ids: string[] = [];
    for (let i = 0; i < 10; i++) ids.push(await customer.publish());
    await parked(customer, ids.length);
    const until = Date.now() + 3000;
    bodyOf(await server.post(`${endpoint}/pause`, { until: new Date(until) }));

    const requests = await receiver.waitFor(ids.length);
    // Load can only make a request later, so this bound does not depend on the machine's speed.
    const early = requests.filter(({ receivedAt }, i) => receivedAt + clockSlackMs < until + (i * 1000) / perSecond);
    expect(early).toEqual([]);
    expect(requests.map(({ headers }) => headers['webhook-id']).sort()).toEqual(ids.toSorted());
  });

  test('is no part of the backlog or its age, and verify and rebuild find nothing during or after it', async () => {
    const [customer, receiver] = [new Customer(server), await lastingReceiver('hang')];
    const endpoint = await customer.addEndpoint(receiver.url, { rate_limit: 1 });
    const pausedBefore = (await scrape(server)).deliveries_paused;
    bodyOf(await server.post(`${endpoint}/pause`));
    await customer.publishMany(100);
    await parked(customer, 100);
    await waitForMetric(server, 'deliveries_paused', pausedBefore + 100);
    expect((await scrape(server)).oldest_due_delivery_age_seconds).toBe(0);
    expect((await scrape(server))['queue_depth{state="ready"}']).toBe(0);
    expect((await scrape(server)).deliveries_held).toBe(0);
    expect(await runCli(['audit', 'verify'], { env: server.env })).toMatchObject({ code: 0 });

    const [{ now: resumedAt }] = await server.query('SELECT now()');
    bodyOf(await server.post(`${endpoint}/resume`));
    await parked(customer, 0);
    const older = 'SELECT FROM open_deliveries WHERE account_id = $1 AND due_at < $2';
    expect(await server.query(older, [customer.id, resumedAt])).toEqual([]);
    expect((await runCli(['rebuild'], { env: server.env })).stdout).not.toContain('put right');
    receiver.respond(200);
    for (const request of receiver.requests) request.answer(200);
  });
});

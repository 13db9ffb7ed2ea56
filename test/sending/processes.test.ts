import { describe, expect, it } from 'vitest';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import { expireLeases, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { ReceivedRequest } from '../harness/receiver.js';
import { attemptsAt, Customer, lastingReceiver } from './customer.js';

cleanUpAfterEachTest();

const idOf = (request: ReceivedRequest) => request.headers['webhook-id'];

describe.skipIf(lacks('postgres'))('several processes on one database', () => {
  it('deliver 2,000 messages exactly once each, and both take a share', async () => {
    const first = await startServer({ env: { REQUEST_TIMEOUT: '2m', DISPATCH_CONCURRENCY: '40' } });
    const servers = [first, await startServer({ env: first.env })];
    const customers = Array.from({ length: 20 }, (_, index) => new Customer(servers[index % 2]));
    const receiver = await lastingReceiver('hang');
    const ids = (await Promise.all(customers.map((customer) => customer.publishMany(100, receiver.url)))).flat();

    // More are held at once than one process may have in flight.
    await receiver.waitFor(41);
    receiver.respond(200);
    for (const request of receiver.requests) request.answer(200);
    const types = () =>
      first.query(`SELECT type, count(*)::int FROM events WHERE stream LIKE 'dlv%' GROUP BY 1 ORDER BY 1`);
    await waitFor(async () => (await types()).some(({ type, count }) => type === 'AttemptSucceeded' && count >= 2000));
    await Promise.all(servers.map((server) => server.stop()));

    expect(receiver.requests.map(idOf).sort()).toEqual(ids.sort());
    expect(await types()).toEqual([
      { type: 'AttemptSucceeded', count: 2000 },
      { type: 'DeliveryRequested', count: 2000 },
    ]);
  });

  it('lose nothing when one is killed in mid-flight, and record its attempts as abandoned without using up a retry', async () => {
    const doomed = await startServer({ env: { REQUEST_TIMEOUT: '8s', RETRY_SCHEDULE: '100ms' } });
    const customer = new Customer(doomed);
    const receiver = await lastingReceiver('hang');
    const ids = await customer.publishMany(100, receiver.url);
    await receiver.waitFor(2);
    await doomed.stop('SIGKILL');
    await waitFor(() => receiver.openConnections === 0);
    const cut = receiver.requests.map(idOf);
    const [lease] = await doomed.query(
      `SELECT extract(epoch FROM max(expires_at - leased_at))::float AS seconds FROM claims`,
    );
    expect(lease.seconds).toBeGreaterThan(8);
    expect(lease.seconds).toBeLessThan(8 + 15);

    // A cut delivery fails once more, so it gets through only if its single retry is still unused.
    receiver.respond(({ headers }) => (headers['x-pdfrelay-attempt'] === '2' ? 500 : 200));
    customer.api = await startServer({ env: doomed.env });
    await expireLeases(doomed);
    for (const id of ids) {
      const { attempts } = await customer.until(id, 'succeeded');
      const outcomes = attempts.map((attempt: any) => attempt.outcome);
      if (cut.includes(id)) expect(outcomes).toEqual(['abandoned', 'failed', 'succeeded']);
      // Fewer is possible: one that was claimed but not yet written to its socket is abandoned too.
      expect(attemptsAt(receiver, id).length).toBeLessThanOrEqual(attempts.length);
    }
    const [, abandoned] = await customer.history(cut[0]);
    expect(abandoned).toMatchObject({ type: 'AttemptAbandoned', data: { number: 1, origin: receiver.origin } });
  });
});

describe('fairness', () => {
  it("sends one account's delivery while twenty others' receivers hang on a backlog, before any of those ends", async () => {
    // The hanging attempts outlast the test, so the healthy ones can only have gone out beside them.
    const server = await startServer({ env: { REQUEST_TIMEOUT: '1h', DISPATCH_CONCURRENCY: '50' } });
    const receiver = await lastingReceiver((request) => (request.path === '/healthy' ? 200 : 'hang'));
    const stuck = Array.from({ length: 20 }, () => new Customer(server));
    await Promise.all(stuck.map((customer) => customer.publishMany(100, receiver.url)));
    await receiver.waitFor(20);

    const healthy = new Customer(server);
    for (const id of await healthy.publishMany(30, `${receiver.origin}/healthy`)) await healthy.until(id, 'succeeded');

    expect(await server.list('/v1/audit/events?type=AttemptFailed')).toEqual([]);
    expect(receiver.requests.filter((request) => request.path !== '/healthy').length).toBeLessThan(50);
  });

  it("sends all of a new account's deliveries, from a process apart, while 1,000 accounts hang", async () => {
    const api = await startServer({ env: { ROLES: 'api', REQUEST_TIMEOUT: '2m' } });
    await startServer({ env: { ...api.env, ROLES: 'dispatch' } });
    const [stuck, working] = [await lastingReceiver('hang'), await lastingReceiver()];
    const healthy = new Customer(api);
    // More lanes than one poll reads. No request of theirs ends during the test.
    await api.post(
      '/v1/messages',
      Array.from({ length: 1000 }, () => new Customer(api).message(stuck.url)),
    );
    await stuck.waitFor(800);

    await healthy.publishMany(200, working.url);
    await working.waitFor(200);
    expect(stuck.requests.length).toBeLessThanOrEqual(920);
  });

  it("holds a destination to DESTINATION_CONCURRENCY, and lets the account's other destinations through", async () => {
    const server = await startServer({ env: { REQUEST_TIMEOUT: '1h', DESTINATION_CONCURRENCY: '12' } });
    const customer = new Customer(server);
    // The early answers earn it every slot that it can have.
    const slow = await lastingReceiver((_, index) => (index < 100 ? 200 : 'hang'));
    await customer.publishMany(300, slow.url);
    await slow.waitFor(112);

    await customer.flush(await lastingReceiver());
    expect(slow.requests).toHaveLength(112);
  });
});

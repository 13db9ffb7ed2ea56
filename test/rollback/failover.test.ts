import { beforeAll, describe, expect, it } from 'vitest';
import {
  createDatabase,
  createTopic,
  newCustomer,
  runCli,
  scrape,
  startPgBouncer,
  startPostgres,
  startProxy,
  startServer,
  startStandby,
  waitFor,
  type Customer,
  type Postgres,
  type Server,
  type TcpProxy,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { isSignedWith, logFile, restored, rollbacksOf } from './scene.js';

const [HELD, UNDONE, LATER] = ['held', 'undone', 'later'].map((word) => `the-secret-that-is-${word}-0123456789`) as [
  string,
  string,
  string,
];
const jobs = (customer: Customer, name: string, count: number) =>
  Array.from({ length: count }, (_, n) => customer.job(`${name}_${n}`));

async function send(server: Server, customer: Customer, jobId: string) {
  await server.process.waitUntil(
    'take a message',
    async () => (await server.post('/v1/messages', customer.job(jobId))).status === 202,
  );
  return waitFor(() => customer.receiver.requests.find(({ json }) => json.data.job_id === jobId));
}

describe.skipIf(lacks('own-postgres', 'kafka', 'pg_basebackup', 'pgbouncer'))('a failover', () => {
  let primary: Postgres;
  let front: TcpProxy;
  let direct: Server;
  let pooled: Server;
  let topic: Awaited<ReturnType<typeof createTopic>>;

  const signedEverything = () =>
    waitFor(async () => (await direct.get('/v1/overview')).body.checkpoint.lag_events === 0);

  beforeAll(async () => {
    [primary, topic] = await Promise.all([startPostgres(), createTopic({ partitions: 2 })]);
    front = await startProxy(primary.port);
    const url = front.through((await createDatabase(primary.url)).url);
    direct = await startServer({ env: { ...topic.env, DATABASE_URL: url } });
    const env = { DATABASE_URL: await startPgBouncer(url), DATABASE_PREPARED_STATEMENTS: 'false', ROLES: 'api' };
    pooled = await startServer({ env });
  });

  it('that loses nothing is no rollback, and nor is a crash', async () => {
    const customer = await newCustomer(direct);
    await topic.produce(jobs(customer, 'first', 5));
    await customer.receiver.waitFor(5);
    await topic.consumed();
    await primary.restart('immediate');
    await send(direct, customer, 'after_crash');
    await customer.received();
    const standby = await startStandby(primary);
    await standby.fallBehind();
    primary = await standby.takeOver(front);
    await send(direct, customer, 'after_failover');
    await customer.received();
    await signedEverything();
    await direct.process.waitForOutput(/history has grown/);

    expect(await restored(direct.env, logFile(direct.process.stdout))).toContain('no rollback was recorded');
    expect(await rollbacksOf(direct)).toEqual([]);
    expect(await scrape(direct)).not.toHaveProperty('rollback_age_seconds');
  });

  describe('to a standby that is behind', () => {
    let busy: Customer, moved: Customer, closed: Customer, deleted: Customer;
    let endpoint: string;
    let key: { id: string; key: string };
    let behindAt: number;

    beforeAll(async () => {
      [busy, closed, deleted] = [await newCustomer(direct), await newCustomer(direct), await newCustomer(direct)];
      moved = await newCustomer(direct, { endpoint: false });
      await direct.put(moved.path, { secret: HELD });
      endpoint = `${moved.path}/endpoints/${await moved.addEndpoint('/held')}`;
      key = (await direct.post('/v1/api-keys', { role: 'admin', name: 'leaked' })).body;
      await topic.produce(jobs(busy, 'early', 20));
      await busy.receiver.waitFor(20);
      await topic.consumed();
      const standby = await startStandby(primary);
      await standby.fallBehind();
      behindAt = Date.now();

      await topic.produce(jobs(busy, 'late', 50));
      await busy.receiver.waitFor(70);
      await topic.consumed();
      await direct.patch(endpoint, { url: `${moved.receiver.origin}/undone` });
      await direct.post(`${moved.path}/secret/rotate`, { secret: UNDONE, overlap_seconds: 0 });
      expect(isSignedWith(UNDONE, await send(direct, moved, 'lost'))).toBe(true);
      await direct.delete(closed.path);
      const [{ id }] = await direct.list(`${deleted.path}/endpoints`);
      await direct.delete(`${deleted.path}/endpoints/${id}`);
      await waitFor(async () => (await pooled.delete(`/v1/api-keys/${key.id}`)).status === 204);
      await signedEverything();

      // Another process hands out the same versions again before this one can notice anything.
      direct.signal('SIGSTOP');
      primary = await standby.takeOver(front);
      await waitFor(
        async () => (await pooled.patch(endpoint, { url: `${moved.receiver.origin}/later` })).status === 200,
      );
      await waitFor(
        async () =>
          (await pooled.post(`${moved.path}/secret/rotate`, { secret: LATER, overlap_seconds: 0 })).status === 200,
      );
      direct.signal('SIGCONT');
    });

    it('sends only to the URL and with the secret that the database holds', async () => {
      const request = await send(direct, moved, 'afterwards');

      expect(request.path).toBe('/later');
      expect(isSignedWith(LATER, request)).toBe(true);
    });

    it('has each process repeat its own withdrawals, also behind a pooler', async () => {
      await waitFor(async () => (await direct.get(closed.path)).body.closed_at);
      await waitFor(async () => (await direct.list(`${deleted.path}/endpoints`)).length === 0);
      await waitFor(async () => (await direct.get('/v1/accounts', { key: key.key })).status === 401);
    });

    it('records again what Kafka holds', async () => {
      await waitFor(async () => (await busy.deliveries()).length === 70);
      expect(new Set(await busy.receivedJobs()).size).toBe(70);
    });

    it('is on record once, goes on signing, and says from when to publish again', async () => {
      await signedEverything();
      const [rollback, ...others] = await waitFor(async () => {
        const rollbacks = await rollbacksOf(direct);
        return rollbacks[0].offsets.length > 0 && rollbacks;
      });
      const sum = (total: number, range: any) => total + Number(range.to_offset) - Number(range.from_offset) + 1;

      expect(others).toEqual([]);
      expect(rollback.offsets.reduce(sum, 0)).toBe(50);
      expect(rollback.last_position).toBeGreaterThan(140);
      expect(behindAt - Date.parse(rollback.publish_again_since)).toBeGreaterThan(0);
      expect(behindAt - Date.parse(rollback.publish_again_since)).toBeLessThan(180_000);
      const since = rollback.publish_again_since;
      for (const server of [direct, pooled]) {
        expect(server.logs).toContainEqual(expect.objectContaining({ level: 'error', rollback_id: rollback.id }));
      }
      expect((await scrape(direct)).rollback_age_seconds).toBeLessThan(900);
      const verified = await runCli(['audit', 'verify'], { env: direct.env });
      expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining(since) });
      const env = { PDFRELAY_URL: direct.url, PDFRELAY_API_KEY: direct.adminKey };
      expect((await runCli(['status'], { env })).stdout).toContain(since);
    });

    it('leaves `restored` nothing to do about what was repeated or set again', async () => {
      const output = await restored(direct.env, logFile(direct.process.stdout), logFile(pooled.process.stdout));

      expect(output).not.toMatch(/Repeated|Paused/);
      expect(await rollbacksOf(direct)).toHaveLength(1);
    });
  });
});

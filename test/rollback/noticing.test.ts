import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { archiveAll, newArchive } from '../archive/scene.js';
import {
  createDatabase,
  createTopic,
  newCustomer,
  startPostgres,
  startProxy,
  startServer,
  startStandby,
  waitFor,
  type Customer,
  type Env,
  type Postgres,
  type TcpProxy,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { logFile, restored, rollbacksOf } from './scene.js';

describe.skipIf(lacks('own-postgres', 'kafka', 'pg_basebackup'))('a failover that is hard to notice', () => {
  let primary: Postgres;
  let front: TcpProxy;

  const newDatabase = async (): Promise<Env> => ({
    DATABASE_URL: front.through((await createDatabase(primary.url)).url),
  });

  async function lose(work: () => Promise<unknown>) {
    const standby = await startStandby(primary);
    await standby.fallBehind();
    await work();
    primary = await standby.takeOver(front);
  }

  async function deliver(customer: Customer, ...jobIds: string[]) {
    await customer.api.post(
      '/v1/messages',
      jobIds.map((jobId) => customer.job(jobId)),
    );
    await customer.received();
  }

  beforeAll(async () => {
    primary = await startPostgres();
    front = await startProxy(primary.port);
  });

  it('is recorded by a process that wakes, and by `restored`, when its positions have left for the archive', async () => {
    const env = { ...(await newDatabase()), ...newArchive().env };
    const frozen = await startServer({ env });
    const customer = await newCustomer(frozen);
    await lose(async () => {
      await deliver(customer, 'lost');
      const [{ position }] = await frozen.query('SELECT position FROM event_counter');
      await frozen.process.waitForOutput(new RegExp(`"position":${position},"msg":"history has grown"`));
      frozen.signal('SIGSTOP');
    });
    // It may have frozen while it had the turn to sign or to follow health.
    const other = (customer.api = await startServer({ env }));
    await other.query('DELETE FROM task_leases');
    await deliver(customer, 'a', 'b');
    await archiveAll(other);

    expect(await restored(other.env, '--dry-run', logFile(other.process.stdout))).toContain('no rollback');
    expect.soft(await restored(other.env, '--dry-run', logFile(frozen.process.stdout))).toContain('Would record');
    frozen.signal('SIGCONT');
    await waitFor(async () => (await rollbacksOf(other)).length === 1, { timeoutMs: 20_000 });
    await Promise.all([frozen.stop(), other.stop()]);
  });

  it('is in the log of a process that stops before it reaches the database again', async () => {
    const server = await startServer({ env: { ...(await newDatabase()), ROLES: 'api' } });
    const customer = await newCustomer(server);
    await server.process.waitForOutput(/history has grown/);
    await lose(async () => {
      await server.post('/v1/messages', customer.job('lost'));
      front.refuse();
    });
    await server.stop();
    front.restore();

    expect(await restored(server.env, '--dry-run', logFile(server.process.stdout))).toContain('Would record');
  });

  it('erases nothing by a retention that it brought back, before `restored` has set the longer one again', async () => {
    const env = await newDatabase();
    const api = await startServer({ env: { ...env, ROLES: 'api' } });
    const kept = await newCustomer(api);
    await api.put(kept.path, { payload_retention: '1ms' });
    await api.post('/v1/messages', kept.job('kept'));
    await lose(async () => {
      await api.put(kept.path, { payload_retention: 'keep' });
      await api.stop();
    });
    await restored(api.env);
    const server = (kept.api = await startServer({ env }));
    await kept.received();
    // Retention has its turn every second.
    await sleep(2500);
    await restored(api.env, logFile(api.process.stdout));

    expect(await server.query('SELECT FROM bodies')).toHaveLength(1);
    expect((await server.get(kept.path)).body.payload_retention).toBe('keep');
    await server.stop();
  });

  it("is on record once, though Postgres restarts before Kafka's offsets show it too", async () => {
    const [env, topic] = await Promise.all([newDatabase(), createTopic()]);
    const first = await startServer({ env: { ...env, ...topic.env } });
    const customer = await newCustomer(first);
    await lose(async () => {
      await topic.produce([customer.job('lost')]);
      await topic.consumed();
      await customer.received();
      await first.stop();
    });
    await restored(first.env, logFile(first.process.stdout));
    await primary.restart();
    const second = await startServer({ env: { ...env, ...topic.env } });
    await customer.receiver.waitFor(2);

    expect(await rollbacksOf(second)).toMatchObject([{ offsets: [{ from_offset: '0', to_offset: '0' }] }]);
  });
});

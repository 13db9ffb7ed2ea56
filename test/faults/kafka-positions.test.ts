import { describe, it } from 'vitest';
import { connect, createDatabase, createTopic, scrape, sql, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, setScene } from './scene.js';

async function rollbacks(server: Server): Promise<any[]> {
  return (await server.list('/v1/audit/events?type=HistoryRolledBack')).map(({ data }) => data);
}

async function kafkaScene() {
  const topic = await createTopic();
  const scene = await setScene(topic.env);
  const produce = (...jobIds: string[]) => topic.produce(jobIds.map((id) => scene.customer.job(id)));
  const deliver = async (...jobIds: string[]) => {
    await produce(...jobIds);
    await topic.consumed();
    await scene.customer.received();
  };
  const disconnect = () =>
    sql(process.env.TEST_DATABASE_URL!, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [
      scene.database.name,
    ]);
  const copyDatabase = () => disconnect().then(() => createDatabase(undefined, scene.database.name));
  return { ...scene, topic, produce, deliver, disconnect, copyDatabase };
}

describe.skipIf(lacks('postgres', 'kafka')).concurrent('how far Kafka has been read', () => {
  it('a process that starts on a database that is behind reads the rest again, and says so', async ({ expect }) => {
    const { topic, server, customer, startAnother, deliver, copyDatabase } = await kafkaScene();
    await deliver('a');
    await server.stop();
    const behind = await copyDatabase();
    const second = (customer.api = await startAnother());
    await deliver('b', 'c');
    await second.stop();

    const third = (customer.api = await startAnother({ DATABASE_URL: behind.url }));
    await customer.receiver.waitFor(5);

    expect(await customer.receivedJobs()).toEqual(['a', 'b', 'b', 'c', 'c']);
    expect(await rollbacks(third)).toMatchObject([
      { offsets: [{ topic: topic.name, partition: 0, from_offset: '1', to_offset: '2' }] },
    ]);
  });

  it('a running process reads again what its database has lost, with no new record to wake it', async ({ expect }) => {
    const { database, link, server, customer, deliver, disconnect, copyDatabase } = await kafkaScene();
    await deliver('a');
    link.refuse();
    const behind = await copyDatabase();
    link.restore();
    await waitFor(async () => (await server.get(customer.path)).status === 200);
    await deliver('b');

    link.refuse();
    await disconnect();
    await sql(process.env.TEST_DATABASE_URL!, `DROP DATABASE ${database.name}`);
    await sql(process.env.TEST_DATABASE_URL!, `ALTER DATABASE ${behind.name} RENAME TO ${database.name}`);
    link.restore();
    await customer.receiver.waitFor(3);

    expect(await waitFor(() => customer.receivedJobs())).toEqual(['a', 'b', 'b']);
    expect(await rollbacks(server)).toHaveLength(1);
  });

  it('no offset is committed before its position is saved, and a crash between is no rollback', async ({ expect }) => {
    const { topic, database, server, customer, startAnother, produce, deliver } = await kafkaScene();
    await deliver('a');
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK kafka_positions IN SHARE MODE');

    await produce('b');
    await customer.receiver.waitFor(2);
    await blockedBackends(database);
    await customer.received();
    expect(await topic.committed()).toBe(1);
    await server.stop('SIGKILL');
    await blocker.end();
    const next = (customer.api = await startAnother());
    await topic.consumed();

    expect([await customer.receivedJobs(), await rollbacks(next)]).toEqual([['a', 'b'], []]);
  });

  it('moving the group forward skips nothing, moving it back reads again, and neither is a rollback', async ({
    expect,
  }) => {
    const { topic, server, customer, startAnother, produce, deliver } = await kafkaScene();
    await deliver('a');
    await server.stop();
    await produce('b');
    await topic.moveGroup('high');

    const second = (customer.api = await startAnother());
    await customer.receiver.waitFor(2);
    await second.stop();
    await topic.moveGroup('low');
    const third = (customer.api = await startAnother());
    await topic.consumed();

    expect((await scrape(third))['messages_total{source="kafka",outcome="duplicate"}']).toBe(2);
    expect([await customer.receivedJobs(), await rollbacks(third)]).toEqual([['a', 'b'], []]);
  });
});

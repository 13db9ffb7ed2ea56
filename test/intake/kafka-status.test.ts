import { expect, it } from 'vitest';
import { readKafkaLag, readRecentGaps } from '#kafka';
import { Database } from '#platform';
import { countOpenRejected } from '#rejected';
import { loadSettings, withApplication } from '#server';
import { connect, createTopic, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

it.skipIf(lacks('kafka', 'postgres'))(
  'shows lag, gaps and open rejected records to a process that has no consumer',
  { timeout: 120_000 },
  async () => {
    const topic = await createTopic({ partitions: 2 });
    const first = await startServer({ env: topic.env });
    const start = new Date();

    await withApplication(loadSettings({ ...first.env, KAFKA_BROKERS: undefined }), async (app) => {
      const database = app.get(Database);
      const lagReaches = (lag: number) =>
        waitFor(async () => (await database.read(readKafkaLag)).find((row) => row.lag === lag), { timeoutMs: 40_000 });

      const idle = await lagReaches(0);
      expect(idle).toMatchObject({ groupId: topic.groupId, topic: topic.name, partitionsWithoutLeader: 0 });
      expect(await database.read(countOpenRejected)).toEqual({ count: 0, capped: false, oldestAt: null });
      await topic.produce(['bad', 'bad']);
      await topic.consumed();
      await first.stop();

      // Two records are lost while nothing runs, and three more then wait for the database.
      await topic.produceRecords([0, 0].map((partition) => ({ partition, value: 'lost' })));
      await topic.deleteRecords();
      await topic.produceRecords([0, 1, 1].map((partition) => ({ partition, value: 'waits' })));
      const holder = await connect(first.env.DATABASE_URL!);
      await holder.query('BEGIN; LOCK TABLE rejected_messages IN SHARE MODE');
      const second = await startServer({ env: first.env });
      expect((await lagReaches(3)).measuredAt.getTime()).toBeGreaterThan(idle.measuredAt.getTime());
      await holder.end();
      await lagReaches(0);

      const gapsSince = (since: Date) => database.read((session) => readRecentGaps(session, since));
      expect(await gapsSince(start)).toMatchObject([{ topic: topic.name, partition: 0, reason: 'records_deleted' }]);
      expect(await gapsSince(new Date(Date.now() + 60_000))).toEqual([]);

      const records = await second.list('/v1/rejected-messages');
      await second.post(`/v1/rejected-messages/${records[0].id}/dismiss`);
      const oldestAt = new Date(records[4].created_at);
      expect(await database.read(countOpenRejected)).toEqual({ count: 4, capped: false, oldestAt });
    });
  },
);

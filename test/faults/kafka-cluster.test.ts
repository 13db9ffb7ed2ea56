import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, it } from 'vitest';
import { StallGuard } from '../../libs/kafka/src/stall-guard.js';
import type { PartitionState } from '../../libs/kafka/src/partition.js';
import {
  connectProducer,
  createTopic,
  freePort,
  startKafka,
  startProxy,
  waitFor,
  type Kafka,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { consume } from '../intake/kafka-consume.js';

describe.skipIf(lacks('own-kafka')).concurrent('a cluster of two brokers', () => {
  let kafka: Kafka;
  beforeAll(async () => {
    kafka = await startKafka({ properties: { 'log.cleaner.backoff.ms': 200 } });
  });

  it('is read past a batch that compaction has emptied', async ({ expect, onTestFinished }) => {
    const config = { 'cleanup.policy': 'compact', 'segment.bytes': 1 << 20, 'min.cleanable.dirty.ratio': 0.01 };
    const topic = await createTopic({ brokers: kafka.brokers, replicas: [[kafka.nodeId]], config });
    // Two of these do not fit in one segment, and a fetch reads from only one.
    const large = (key: string, value: string) => topic.produceRecords([{ key, value: value.padEnd(600_000) }]);
    await large('a', 'first');
    // Kafka keeps the header of an idempotent producer's last batch.
    const producer = await connectProducer(kafka.brokers, { idempotent: true });
    await producer.send({ topic: topic.name, messages: [1, 2, 3].map(() => ({ key: 'b', value: 'outdated' })) });
    await producer.disconnect();
    await large('b', 'second');
    await large('c', 'third');
    const segment = join(kafka.dataFolder, `${topic.name}-0`, '00000000000000000000.log');
    await waitFor(() => !readFileSync(segment).includes('outdated'));

    const { stored, reports } = consume(topic, {}, onTestFinished);
    await topic.consumed();

    expect(stored.map((value) => value.trim())).toEqual(['first', 'second', 'third']);
    expect(reports.filter(({ start, truncated }) => start > 0n || truncated)).toEqual([]);
  });

  it('is read while one is away, but for the partition without a leader, which is named', async (context) => {
    const { expect, onTestFinished } = context;
    const second = await kafka.addBroker();
    const [here, away] = [kafka.nodeId, second.nodeId];
    const topic = await createTopic({ brokers: kafka.brokers, replicas: [[here], [away]] });
    const other = await createTopic({ brokers: kafka.brokers, replicas: [[away, here]] });
    await topic.produceRecords([0, 1].map((partition) => ({ partition, value: `early ${partition}` })));
    const settings = { brokers: [second.brokers, kafka.brokers], topics: [topic.name, other.name] };
    const guard = new StallGuard();
    const hurried = { observe: (states: PartitionState[], now: number) => guard.observe(states, now * 4) };
    const running = consume(topic, { ...settings, guard: hurried }, onTestFinished);
    await topic.consumed();

    await second.stop();
    await other.produce(['meanwhile']);
    // A new group has to ask for each partition's first offset, which the one without a leader cannot give.
    const fresh = consume(topic, { ...settings, groupId: other.groupId }, onTestFinished);
    await waitFor(() => running.stored.includes('meanwhile') && fresh.stored.length === 2);
    const stall = { topic: topic.name, partition: 1, reason: 'no_leader' };
    await waitFor(() => running.consumer.reports.stalls.some(({ reason }) => reason === 'no_leader'));

    expect(fresh.stored.toSorted()).toEqual(['early 0', 'meanwhile']);
    expect(running.consumer.reports.stalls).toEqual([stall]);
    expect(running.logs).toContainEqual({ ...stall, cause: 'it has no leader', msg: 'a Kafka partition is stalled' });
    expect(running.consumer.problem()).toBeNull();

    await second.start();
    await waitFor(() => topic.produceRecords([{ partition: 1, value: 'late' }]).then(() => true));
    await waitFor(() => running.stored.includes('late') && fresh.stored.includes('late'));
    await waitFor(() => running.consumer.reports.stalls.length === 0);
    expect(fresh.stored).toContain('early 1');
  });

  it.sequential(
    'is read while one is alive but out of reach, and its partition is named',
    async ({ expect, onTestFinished }) => {
      const port = await freePort();
      const link = await startProxy(port);
      const properties = { 'advertised.listeners': `PLAINTEXT://127.0.0.1:${link.port}` };
      const far = await kafka.addBroker({ port, properties });
      const topic = await createTopic({ brokers: kafka.brokers, replicas: [[kafka.nodeId], [far.nodeId]] });
      const allFar = await createTopic({ brokers: kafka.brokers, replicas: [[far.nodeId]] });
      await allFar.produce(['all far']);
      const producer = await connectProducer(kafka.brokers);
      onTestFinished(() => producer.disconnect());
      const send = (partition: number, value: string) =>
        producer.send({ topic: topic.name, messages: [{ partition, value }] });
      await Promise.all([send(0, 'near'), send(1, 'far')]);
      const guard = new StallGuard();
      const hurried = { observe: (states: PartitionState[], now: number) => guard.observe(states, now * 20) };

      link.refuse();
      const { stored, logs } = consume(topic, { guard: hurried, topics: [topic.name, allFar.name] }, onTestFinished);
      await waitFor(() => stored.includes('near') && logs.some(({ reason }) => reason === 'no_leader'));
      link.restore();
      await waitFor(() => stored.includes('far') && stored.includes('all far'));
      link.refuse();
      await send(0, 'near again');
      await waitFor(async () => stored.includes('near again'));

      expect(logs.find(({ reason }) => reason === 'no_leader')).toMatchObject({
        partition: 1,
        cause: expect.stringContaining('its leader cannot be reached'),
      });
    },
  );
});

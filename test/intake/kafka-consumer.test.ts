import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { UnavailableError } from '#platform';
import { HeldPartitions } from '../../libs/kafka/src/positions/held-partitions.js';
import type { KafkaRecord } from '../../libs/kafka/src/kafka-record.js';
import type { PartitionState } from '../../libs/kafka/src/partition.js';
import { StallGuard } from '../../libs/kafka/src/stall-guard.js';
import {
  connectProducer,
  createTopic,
  freePort,
  startProxy,
  uniqueName,
  waitFor,
  withAdmin,
  type Topic,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { consume } from './kafka-consume.js';

async function members(topic: Topic): Promise<string[]> {
  const { groups } = await withAdmin((admin) => admin.describeGroups([topic.groupId]));
  return groups.flatMap((group) => group.members.map(({ memberId }) => memberId));
}

const numbers = (count: number): string[] => Array.from({ length: count }, (_, i) => String(i));

describe.skipIf(lacks('kafka')).concurrent('the Kafka consumer', () => {
  it('keeps its place in the group through a stall longer than the session timeout', async ({ onTestFinished }) => {
    const topic = await createTopic();
    await topic.produce(['slow']);
    let calls = 0;
    let release = (): void => undefined;
    const stall = new Promise<void>((resolve) => (release = resolve));
    const { stored } = consume(topic, { before: () => (calls++, stall) }, onTestFinished);
    await waitFor(() => calls > 0);
    const before = await members(topic);

    await sleep(13_000);
    const after = await members(topic);
    const committedMeanwhile = await topic.committed();
    release();
    await topic.consumed();

    expect(before).toHaveLength(1);
    expect({ after, committedMeanwhile, stored }).toEqual({ after: before, committedMeanwhile: 0, stored: ['slow'] });
  });

  it('survives a bug in the handler, shows it, and skips nothing', async ({ onTestFinished }) => {
    const topic = await createTopic();
    await topic.produce(['a', 'b']);
    let broken = true;
    const before = (): unknown => broken && Promise.reject(new TypeError('a bug'));
    const { consumer, stored } = consume(topic, { before }, onTestFinished);

    await waitFor(() => consumer.problem()?.includes('cannot be stored'));
    await waitFor(async () => (await consumer.lag())[0]?.lag === 2);
    broken = false;
    await topic.consumed();

    expect(stored).toEqual(['a', 'b']);
    expect(consumer.problem()).toBeNull();
    await waitFor(async () => (await consumer.lag())[0]?.lag === 0);
  });

  it('stops during an outage with only the stored chunks committed, and leaves the group', async (context) => {
    const topic = await createTopic();
    await topic.produce(numbers(2500));
    let refused = 0;
    const before = ([first]: KafkaRecord[]): unknown =>
      first?.offset !== '0' && (refused++, Promise.reject(new UnavailableError('down')));
    const { consumer, stored } = consume(topic, { before }, context.onTestFinished);
    await waitFor(() => refused > 1);

    await consumer.stop();

    expect(stored).toHaveLength(1000);
    expect(await topic.committed()).toBe(1000);
    expect(await members(topic)).toEqual([]);
  });

  it('hands partitions to a second member while its own database is down', async ({ onTestFinished }) => {
    const topic = await createTopic({ partitions: 2 });
    await topic.produceRecords([0, 1].map((partition) => ({ partition, value: `from ${partition}` })));
    let refused = 0;
    consume(topic, { before: () => (refused++, Promise.reject(new UnavailableError('down'))) }, onTestFinished);
    await waitFor(() => refused > 0);

    const second = consume(topic, {}, onTestFinished);

    await waitFor(() => second.stored.length > 0);
    expect(await members(topic)).toHaveLength(2);
  });

  it('passes over aborted transactions, also where kafkajs alone lets them through', async ({ onTestFinished }) => {
    const topic = await createTopic();
    const begin = async () => {
      const producer = await connectProducer(topic.brokers, { transactionalId: uniqueName('tx'), idempotent: true });
      onTestFinished(() => producer.disconnect());
      return producer.transaction();
    };
    const [first, second, third] = [await begin(), await begin(), await begin()];
    const record = (value: string, key?: Buffer) => ({ topic: topic.name, messages: [{ key, value }] });
    await first.send(record('aborted, before the fetch begins'));
    await second.send(record('aborted, before the fetch begins'));
    await second.send(record('aborted, where the fetch begins'));
    await first.send(record('aborted, with a key like a marker', Buffer.alloc(4)));
    await first.send(record('aborted, behind that key'));
    await third.send(record('committed'));
    await third.commit();
    await Promise.all([first.abort(), second.abort()]);
    await topic.produce(['plain']);
    const partitions = [{ partition: 0, offset: '2' }];
    await withAdmin((admin) => admin.setOffsets({ groupId: topic.groupId, topic: topic.name, partitions }));

    const { stored } = consume(topic, {}, onTestFinished);
    await waitFor(() => stored.includes('plain'));
    const last = await begin();
    await last.send(record('aborted, at the end of the log'));
    await last.abort();
    await waitFor(async () => (await topic.committed()) === 12);

    expect(stored).toEqual(['committed', 'plain']);
  });

  it('passes over records older than the given time, wherever they stand', async ({ onTestFinished }) => {
    const topic = await createTopic();
    const ignoreBefore = new Date(Date.now() - 60_000);
    const at = (value: string, offsetMs: number) => ({ value, timestamp: String(+ignoreBefore + offsetMs) });
    await topic.produceRecords(numbers(4000).map(() => at('old'.padEnd(1000), -5000)));
    await topic.produceRecords([at('just before', -1), at('on the dot', 0), at('late and old', -9), at('new', 9)]);

    const { stored } = consume(topic, { ignoreBefore }, onTestFinished);
    await topic.consumed();

    expect(stored).toEqual(['on the dot', 'new']);
  });

  it('goes on with the other topics when one is deleted', async ({ onTestFinished }) => {
    const topic = await createTopic();
    const doomed = uniqueName('topic');
    await withAdmin((admin) => admin.createTopics({ topics: [{ topic: doomed }], waitForLeaders: false }));
    await topic.produce(['before']);
    const { stored } = consume(topic, { topics: [topic.name, doomed] }, onTestFinished);
    await topic.consumed();

    await withAdmin((admin) => admin.deleteTopics({ topics: [doomed] }));
    await topic.produce(['after']);
    await topic.consumed();

    expect(new Set(stored)).toEqual(new Set(['before', 'after']));
  });

  it('starts at once when the first brokers in its list accept and never answer', async ({ onTestFinished }) => {
    const topic = await createTopic();
    await topic.produce(['a']);
    const silent = await startProxy(await freePort());
    silent.freeze();
    const brokers = [`127.0.0.1:${silent.port}`, `127.0.0.1:${silent.port}`, topic.brokers];

    const { stored, logs } = consume(topic, { brokers }, onTestFinished);
    await topic.consumed();

    expect(stored).toEqual(['a']);
    expect(logs.map(({ msg }) => msg)).toEqual(['consuming from Kafka']);
  });

  it('names a stalled partition, restarts, and reads it to its end', async ({ onTestFinished }) => {
    const topic = await createTopic();
    await topic.produce(['a']);
    const { beginReview } = HeldPartitions.prototype;
    // The first session stands for any way in which kafkajs may stop fetching a partition: it is never resumed.
    const review = vi.spyOn(HeldPartitions.prototype, 'beginReview');
    onTestFinished(() => review.mockRestore());
    const stuck = new Set<HeldPartitions>();
    review.mockImplementation(function (this: HeldPartitions) {
      if (stuck.size === 0 && this.holds({ topic: topic.name, partition: 0 })) stuck.add(this);
      return stuck.has(this) ? () => Promise.resolve() : beginReview.call(this);
    });
    const guard = new StallGuard();
    const hurried = { observe: (states: PartitionState[], now: number) => guard.observe(states, now * 6) };

    const { consumer, stored, logs } = consume(topic, { guard: hurried }, onTestFinished);
    await waitFor(() => logs.some(({ msg }) => msg === 'a Kafka partition is no longer stalled'));

    expect(stored).toEqual(['a']);
    expect(consumer.reports.stalls).toEqual([]);
    expect(logs.slice(1, 3)).toMatchObject([
      { msg: 'a Kafka partition is stalled', topic: topic.name, partition: 0, reason: 'no_progress' },
      { cause: expect.stringContaining('the consumer is restarted') },
    ]);
  });
});

import { describe, expect, it, vi } from 'vitest';
import type { PartitionState } from '../../libs/kafka/src/partition.js';
import { StallGuard } from '../../libs/kafka/src/stall-guard.js';
import { connectProducer, createTopic, runKafkaTool, uniqueName, waitFor, withAdmin } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { consume } from './kafka-consume.js';

const HOUR_MS = 3_600_000;
const aged = (value: string, hours: number) => ({ value, timestamp: String(Date.now() - hours * HOUR_MS) });

describe.skipIf(lacks('kafka')).concurrent('the Kafka consumer', () => {
  it.skipIf(lacks('own-kafka'))('reads one batch of 130,000 records', async ({ onTestFinished }) => {
    const topic = await createTopic();
    const input = Array.from({ length: 130_000 }, (_, i) => i).join('\n');
    const args = ['--bootstrap-server', topic.brokers, '--topic', topic.name, '--compression-codec', 'gzip'];
    const inOneBatch = [
      '--batch-size',
      '4000000',
      '--timeout',
      '600000',
      '--producer-property',
      'delivery.timeout.ms=900000',
    ];
    await runKafkaTool('org.apache.kafka.tools.ConsoleProducer', [...args, ...inOneBatch], { input });

    const { stored } = consume(topic, {}, onTestFinished);
    await topic.consumed();

    expect(stored.join('\n') === input).toBe(true);
  });

  it('counts records behind an open transaction as lag, names it, and stays in the group', async (context) => {
    const topic = await createTopic();
    const producer = await connectProducer(topic.brokers, { transactionalId: uniqueName('tx'), idempotent: true });
    context.onTestFinished(() => producer.disconnect());
    const transaction = await producer.transaction();
    await transaction.send({ topic: topic.name, messages: [{ value: 'open' }] });
    await topic.produce(Array(50).fill('behind'));
    const guard = new StallGuard();
    const hurried = { observe: (states: PartitionState[], now: number) => guard.observe(states, now * 1000) };

    const { consumer, stored, logs } = consume(topic, { guard: hurried }, context.onTestFinished);
    await waitFor(() => consumer.reports.stalls.length > 0);

    expect(logs).toMatchObject([
      { msg: 'consuming from Kafka' },
      { reason: 'open_transaction', cause: expect.stringContaining('open transaction') },
    ]);
    await waitFor(async () => (await consumer.lag())[0]?.lag === 51);
    await transaction.commit();
    await waitFor(() => stored.length === 51);
  });

  it('leaves a topic with an old past that was never read until it is told from when to read', async (context) => {
    const [old, recent] = [await createTopic({ partitions: 2 }), await createTopic()];
    await old.produceRecords([aged('old', 27), aged('new', 0)].map((record) => ({ ...record, partition: 1 })));
    await recent.produceRecords([aged('recent', 26)]);
    const topics = [old.name, recent.name];

    const first = consume(recent, { topics }, context.onTestFinished);
    await recent.consumed();
    await waitFor(async () => (await first.consumer.lag()).some(({ lag }) => lag === 2));
    await first.consumer.stop();
    const second = consume(recent, { topics, ignoreBefore: new Date(Date.now() - HOUR_MS) }, context.onTestFinished);
    await waitFor(() => second.stored.length > 0);
    await second.consumer.stop();
    await old.produceRecords([aged('late', 99)]);
    const third = consume(recent, { topics }, context.onTestFinished);
    await waitFor(() => third.stored.length > 0);

    expect([first.stored, second.stored, third.stored]).toEqual([['recent'], ['new'], ['late']]);
    expect([...first.consumer.absentTopics]).toEqual([[old.name, 'old_records']]);
    expect(first.logs[0]).toMatchObject({ topic: old.name, cause: expect.stringContaining('KAFKA_IGNORE_BEFORE') });
    expect(second.logs[1]).toMatchObject({ topic: old.name, partition: 1, from_offset: '0', to_offset: '0' });
  });

  it("does not wait for old records that lie before the group's offset", async ({ onTestFinished }) => {
    const topic = await createTopic();
    await topic.produceRecords([aged('old', 99), aged('new', 0)]);
    const partitions = [{ partition: 0, offset: '1' }];
    await withAdmin((admin) => admin.setOffsets({ groupId: topic.groupId, topic: topic.name, partitions }));

    const { stored } = consume(topic, {}, onTestFinished);
    await topic.consumed();

    expect(stored).toEqual(['new']);
  });
});

it.skipIf(lacks('kafka'))("heartbeats go on after the host's clock has jumped back", async ({ onTestFinished }) => {
  const topic = await createTopic();
  const now = Date.now;
  const ahead = vi.spyOn(Date, 'now').mockImplementation(() => now() + 2 * HOUR_MS);
  onTestFinished(() => ahead.mockRestore());
  const { consumer, logs } = consume(topic, {}, onTestFinished);
  await waitFor(() => logs.length > 0);
  ahead.mockRestore();
  const jumpedAt = performance.now();

  await waitFor(() => (consumer as any).session.silenceMs < performance.now() - jumpedAt - 1000, { timeoutMs: 14_000 });
  expect(logs.map(({ msg }) => msg)).toEqual(['consuming from Kafka']);
});

import { expect, it } from 'vitest';
import { createTopic, runKafkaTool, startKafka, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { consume } from '../intake/kafka-consume.js';

it.skipIf(lacks('own-kafka'))(
  'two members read a backlog under a quota, say that they are throttled, and neither stalls or restarts',
  { timeout: 240_000 },
  async ({ onTestFinished }) => {
    const { brokers } = await startKafka();
    await runKafkaTool('kafka.admin.ConfigCommand', [
      ...['--bootstrap-server', brokers, '--alter', '--add-config', 'consumer_byte_rate=100000'],
      ...['--entity-type', 'clients', '--entity-name', 'pdfrelay-webhooks'],
    ]);
    const topic = await createTopic({ brokers, partitions: 6 });
    const members = [consume(topic, {}, onTestFinished), consume(topic, {}, onTestFinished)];
    await waitFor(() => members.every(({ logs }) => logs.length > 0));

    await topic.produce(Array.from({ length: 15_000 }, (_, i) => String(i).padEnd(200)));
    await topic.consumed(120_000);

    expect(new Set(members.flatMap(({ stored }) => stored)).size).toBe(15_000);
    expect(new Set(members.flatMap(({ logs }) => logs.map(({ msg }) => msg)))).toEqual(
      new Set(['consuming from Kafka', "Kafka intake is throttled by the broker's quota"]),
    );
  },
);

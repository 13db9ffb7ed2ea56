import { vi, type TestContext } from 'vitest';
import { Log, type KafkaSettings } from '#platform';
import type { PositionReport } from '../../libs/kafka/src/gaps/find-gaps.js';
import { KafkaConsumer } from '../../libs/kafka/src/kafka-consumer.js';
import type { KafkaRecord } from '../../libs/kafka/src/kafka-record.js';
import type { StallGuard } from '../../libs/kafka/src/stall-guard.js';
import type { Topic } from '../harness/index.js';

interface Options extends Partial<KafkaSettings> {
  /** Runs before the records count as stored. */
  before?: (records: KafkaRecord[]) => unknown;
  guard?: Pick<StallGuard, 'observe'>;
}

/** The consumer alone, with lists in place of the database and the log. */
export function consume(topic: Topic, options: Options, finished: TestContext['onTestFinished']) {
  const { before, guard, ...settings } = options;
  const stored: string[] = [];
  const reports: PositionReport[] = [];
  const logs: Record<string, unknown>[] = [];
  const log = new Log('silent');
  for (const level of ['info', 'warn', 'error'] as const) {
    vi.spyOn(log, level).mockImplementation((fields, msg) => void logs.push({ ...fields, msg }));
  }
  const connection = {
    brokers: topic.brokers.split(','),
    ssl: false,
    sslCa: null,
    clientCertificate: null,
    sasl: null,
  };
  const consumer = new KafkaConsumer(
    { ...connection, topics: [topic.name], groupId: topic.groupId, ignoreBefore: null, ...settings },
    log,
    {
      read: () => Promise.resolve([]),
      save: (more) => Promise.resolve(void reports.push(...more)),
      record: async (records) => {
        await before?.(records);
        stored.push(...records.map(({ value }) => value.toString()));
      },
    },
    guard,
  );
  consumer.start();
  finished(() => consumer.stop());
  return { consumer, stored, reports, logs };
}

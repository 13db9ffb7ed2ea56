import { vi, type TestContext } from 'vitest';
import { Log, type KafkaSettings } from '#platform';
import type { PositionReport, SavedPosition } from '../../libs/kafka/src/gaps/find-gaps.js';
import { KafkaConsumer } from '../../libs/kafka/src/kafka-consumer.js';
import type { KafkaRecord } from '../../libs/kafka/src/kafka-record.js';
import { partitionKey } from '../../libs/kafka/src/partition.js';
import { firstToRead } from '../../libs/kafka/src/positions/starting-point.js';
import type { StallGuard } from '../../libs/kafka/src/stall-guard.js';
import type { Topic } from '../harness/index.js';

interface Options extends Partial<KafkaSettings> {
  /** Runs before the records count as stored. */
  before?: (records: KafkaRecord[]) => unknown;
  guard?: Pick<StallGuard, 'observe'>;
}

const positionsByGroup = new Map<string, Map<string, SavedPosition>>();

/** The consumer alone, with lists in place of the database and the log. */
export function consume(topic: Topic, options: Options, finished: TestContext['onTestFinished']) {
  const { before, guard, ...settings } = options;
  const stored: string[] = [];
  const reports: PositionReport[] = [];
  const { groupId = topic.groupId } = settings;
  const positions = positionsByGroup.get(groupId) ?? new Map<string, SavedPosition>();
  positionsByGroup.set(groupId, positions);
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
    { ...connection, topics: [topic.name], groupId, ignoreBefore: null, ...settings },
    log,
    { now: () => new Date() },
    {
      openPositions: () => ({
        read: async () => [...positions.values()],
        save: async (more) => {
          reports.push(...more);
          for (const report of more) {
            positions.set(partitionKey(report), { ...report, nextOffset: firstToRead(report) });
          }
          return new Date();
        },
        recordRollback: async () => {},
      }),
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

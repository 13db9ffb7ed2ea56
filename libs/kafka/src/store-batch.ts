import type { Log } from '#platform';
import { chunksOf, recordTime, type KafkaRecord } from './kafka-record.js';
import type { EachBatchPayload } from './kafkajs.js';
import type { TopicReader } from './old-records.js';
import { partitionKey } from './partition.js';
import { END } from './survey-partitions.js';

export interface BatchContext extends Pick<TopicReader, 'offsetsFrom'> {
  ignoreBefore: Date | null;
  log: Log;
  /** Resolves once the records are committed to the database. */
  store(records: KafkaRecord[]): Promise<void>;
  /** Everything up to and including this offset is stored or passed over. */
  resolve(offset: string): void;
}

export async function storeBatch(batch: EachBatchPayload['batch'], context: BatchContext): Promise<void> {
  const { topic, partition, messages } = batch;
  const { ignoreBefore } = context;
  const isTooOld = (time: Date | null): boolean => ignoreBefore !== null && time !== null && time < ignoreBefore;
  const records = messages.flatMap(({ offset, value, timestamp, key, headers }): KafkaRecord[] => {
    const time = recordTime(timestamp);
    return value === null || isTooOld(time) ? [] : [{ topic, partition, offset, value, time, key, headers }];
  });
  for (const chunk of chunksOf(records)) {
    await context.store(chunk);
    const last = chunk.at(-1);
    if (last) context.resolve(last.offset);
  }
  context.resolve(batch.lastOffset());

  const ignored = ignoreBefore ? messages.filter(({ timestamp }) => isTooOld(recordTime(timestamp))) : [];
  const [first, last] = [ignored[0], ignored.at(-1)];
  if (!ignoreBefore || !first || !last) return;
  let to = BigInt(last.offset);
  // A long history is jumped over instead of read.
  if (records.length === 0 && Number(batch.offsetLag()) >= messages.length) {
    // The end is asked for first, so that no record that arrives meanwhile is jumped over.
    const end = (await context.offsetsFrom([topic], END)).get(partitionKey(batch));
    const firstWanted = (await context.offsetsFrom([topic], ignoreBefore.getTime())).get(partitionKey(batch));
    const next = (firstWanted === null ? end : firstWanted) ?? 0n;
    if (next - 1n > BigInt(batch.lastOffset())) context.resolve(String((to = next - 1n)));
  }
  context.log.warn(
    { topic, partition, from_offset: first.offset, to_offset: String(to) },
    'Kafka records from before KAFKA_IGNORE_BEFORE are passed over',
  );
}

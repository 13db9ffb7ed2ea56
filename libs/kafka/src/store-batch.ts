import { chunksOf, recordTime, type KafkaRecord } from './kafka-record.js';
import type { Admin, EachBatchPayload } from './kafkajs.js';

export interface BatchContext {
  ignoreBefore: Date | null;
  admin: Admin;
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

  // A long history is jumped over instead of read.
  if (ignoreBefore === null || records.length > 0 || Number(batch.offsetLag()) < messages.length) return;
  const starts = await context.admin.fetchTopicOffsetsByTimestamp(topic, ignoreBefore.getTime());
  const lastIgnored = BigInt(starts.find((start) => start.partition === partition)?.offset ?? 0) - 1n;
  if (lastIgnored > BigInt(batch.lastOffset())) context.resolve(String(lastIgnored));
}

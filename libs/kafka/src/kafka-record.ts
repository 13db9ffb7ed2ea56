import type { RecordHeader } from '#messages';

/** As kafkajs gives them: a name that is repeated has a list of values. */
export type KafkaHeaders = Record<string, unknown>;

export interface KafkaRecord {
  topic: string;
  partition: number;
  offset: string;
  value: Buffer;
  /** Null when the producer gave none that can be a time. */
  time: Date | null;
  key: Buffer | null;
  headers?: KafkaHeaders;
  /** Why the Schema Registry could not make JSON of it. */
  undecodable?: string;
}

export const CHUNK_RECORDS = 1000;
const CHUNK_BYTES = 4 << 20;
const YEAR_10000 = Date.UTC(10_000, 0);

export function recordTime(timestamp: string): Date | null {
  const ms = Number(timestamp);
  return ms > 0 && ms < YEAR_10000 ? new Date(ms) : null;
}

/** For a name such as `constructor`, kafkajs lists what every object inherits before the real values. That is left out. */
export function listHeaders(headers: KafkaHeaders = {}): RecordHeader[] {
  return Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value === null || Buffer.isBuffer(value) ? { name, value } : [])),
  );
}

/** Runs of records that are small enough for one transaction. */
export function* chunksOf<T extends { value: Buffer }>(records: readonly T[]): Generator<T[]> {
  let chunk: T[] = [];
  let bytes = 0;
  for (const record of records) {
    chunk.push(record);
    bytes += record.value.length;
    if (chunk.length < CHUNK_RECORDS && bytes < CHUNK_BYTES) continue;
    yield chunk;
    chunk = [];
    bytes = 0;
  }
  if (chunk.length > 0) yield chunk;
}

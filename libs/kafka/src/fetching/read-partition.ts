import { decodeOlderFormat, decodeRecord, type FetchedRecord } from '../kafkajs-repairs.js';
import { laterOffset } from '../partition.js';
import { abortedBatches, type AbortedTransaction } from './aborted-batches.js';
import { hasOlderFormat, splitBatches, unpackRecords } from './record-batches.js';

/** About what the objects of a decoded record take beside its bytes. */
const RECORD_OVERHEAD_BYTES = 500;

export interface Run {
  records: FetchedRecord[];
  /** The memory that they take. */
  bytes: number;
}

/** kafkajs moves on only by records. It hands on no control record, but moves past one. */
function passOver(...offsets: bigint[]): Run {
  const records = offsets.map((offset) => ({ offset: String(offset), isControlRecord: true }));
  return { records, bytes: records.length * RECORD_OVERHEAD_BYTES };
}

/** What a fetch from `from` brought for one partition, decoded only as it is asked for. No run is empty. */
export async function* readPartition(
  bytes: Buffer,
  from: bigint,
  transactions: readonly AbortedTransaction[],
): AsyncGenerator<Run> {
  if (hasOlderFormat(bytes)) {
    const records = await decodeOlderFormat(bytes);
    if (records.length > 0) yield { records, bytes: bytes.length };
    return;
  }
  const batches = splitBatches(bytes);
  const aborted = abortedBatches(batches, transactions);
  for (const batch of batches) {
    if (batch.isControl || aborted.has(batch)) {
      yield passOver(laterOffset(from, batch.firstOffset), batch.lastOffset);
      continue;
    }
    let lastOffset: string | undefined;
    for await (const encoded of unpackRecords(batch)) {
      const all = encoded.map((record) => decodeRecord(record, batch));
      const records = batch.firstOffset < from ? all.filter(({ offset }) => BigInt(offset) >= from) : all;
      if (records.length === 0) continue;
      lastOffset = records.at(-1)?.offset;
      yield { records, bytes: encoded.reduce((sum, record) => sum + record.length + RECORD_OVERHEAD_BYTES, 0) };
    }
    // Compaction can remove a batch's last records, or all of them, and keep its header.
    if (lastOffset !== String(batch.lastOffset)) yield passOver(batch.lastOffset);
  }
}

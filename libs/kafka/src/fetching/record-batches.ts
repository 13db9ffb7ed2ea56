import { decompress } from './decompress.js';

/** A batch's first offset and its length come before the bytes that the length counts. */
const LENGTH_ENDS_AT = 12;
const MAGIC_AT = 16;
const HEADER_BYTES = 61;
const RUN_RECORDS = 1000;
const RUN_BYTES = 1 << 20;
const ATTRIBUTES = { codec: 0x07, logAppendTime: 0x08, inTransaction: 0x10, control: 0x20 };

/** Records as a producer sent them together, in the format that Kafka has had since 0.11. */
export interface RecordBatch {
  firstOffset: bigint;
  /** Compaction may have removed the record that had it. */
  lastOffset: bigint;
  firstTimestamp: string;
  /** The time of every record, where the broker sets it. */
  appendedAt: string | null;
  producerId: string;
  inTransaction: boolean;
  /** It marks the end of a transaction. */
  isControl: boolean;
  count: number;
  codec: number;
  content: Buffer;
}

export function hasOlderFormat(bytes: Buffer): boolean {
  return (bytes[MAGIC_AT] ?? 2) < 2;
}

/** Unpacks nothing. A fetch may end in the middle of a batch, which is left for the next one, as is an older format. */
export function splitBatches(bytes: Buffer): RecordBatch[] {
  const batches: RecordBatch[] = [];
  for (let rest = bytes; rest.length >= HEADER_BYTES && !hasOlderFormat(rest);) {
    const end = LENGTH_ENDS_AT + rest.readUInt32BE(8);
    if (end > rest.length) break;
    const [firstOffset, attributes] = [rest.readBigInt64BE(0), rest.readInt16BE(21)];
    batches.push({
      firstOffset,
      lastOffset: firstOffset + BigInt(rest.readInt32BE(23)),
      firstTimestamp: String(rest.readBigInt64BE(27)),
      appendedAt: attributes & ATTRIBUTES.logAppendTime ? String(rest.readBigInt64BE(35)) : null,
      producerId: String(rest.readBigInt64BE(43)),
      inTransaction: (attributes & ATTRIBUTES.inTransaction) !== 0,
      isControl: (attributes & ATTRIBUTES.control) !== 0,
      count: rest.readInt32BE(57),
      codec: attributes & ATTRIBUTES.codec,
      content: rest.subarray(HEADER_BYTES, end),
    });
    rest = rest.subarray(end);
  }
  return batches;
}

/** Where the record at `at` lies, behind its length as a zigzag varint. Null if `bytes` ends within the length. */
function recordAt(bytes: Buffer, at: number): { start: number; end: number } | null {
  let zigzag = 0;
  for (let i = at, weight = 1; i < bytes.length; i++, weight *= 128) {
    const byte = bytes.readUInt8(i);
    zigzag += (byte & 0x7f) * weight;
    if (byte < 0x80) return { start: i + 1, end: i + 1 + Math.floor(zigzag / 2) };
  }
  return null;
}

/** The bytes of each record, in short runs. Only as much is unpacked as has been asked for. */
export async function* unpackRecords(batch: RecordBatch): AsyncGenerator<Buffer[]> {
  let left = batch.count;
  if (left <= 0) return;
  let [held, missingBytes]: [Buffer[], number] = [[], 0];
  for await (const piece of decompress(batch.codec, batch.content)) {
    held.push(piece);
    if ((missingBytes -= piece.length) > 0) continue;
    const bytes = held.length === 1 ? piece : Buffer.concat(held);
    let [run, runStart, at]: [Buffer[], number, number] = [[], 0, 0];
    let record = recordAt(bytes, at);
    for (; left > 0 && record && record.end <= bytes.length; left--, record = recordAt(bytes, at)) {
      run.push(bytes.subarray(record.start, (at = record.end)));
      if (run.length < RUN_RECORDS && at - runStart < RUN_BYTES) continue;
      yield run;
      [run, runStart] = [[], at];
    }
    if (run.length > 0) yield run;
    if (left === 0) return;
    [held, missingBytes] = [[bytes.subarray(at)], (record?.end ?? 0) - bytes.length];
  }
  throw new Error(`it ends ${left} records early`);
}

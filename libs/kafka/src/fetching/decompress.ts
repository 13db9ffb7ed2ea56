import { createGunzip, gunzipSync } from 'node:zlib';
import { decompressFrameSync } from 'lz4-napi';
import { uncompressSync } from 'snappy';
import { unpackZstd } from './zstd.js';

/** A batch's content, a piece at a time: a megabyte can unpack to hundreds. */
export type Pieces = Iterable<Buffer> | AsyncIterable<Buffer>;

const GZIP_PIECE_BYTES = 1 << 20;
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;
/** Begins a frame of independent blocks of up to 4 MiB, with no checksums. */
const LZ4_HEADER = Buffer.from('04224d18607073', 'hex');
const LZ4_END = Buffer.alloc(4);
const LZ4_FLAGS = { blockChecksums: 0x10, contentSize: 0x08 };

/** Only a stream gives pieces, and it costs trips to the thread pool. Gzip's last four bytes are the content's size. */
function gzip(input: Buffer): Pieces {
  if (input.readUInt32LE(input.length - 4) <= GZIP_PIECE_BYTES) return [gunzipSync(input)];
  return createGunzip({ chunkSize: GZIP_PIECE_BYTES }).end(input);
}

function snappyBlock(block: Buffer): Buffer {
  const output = uncompressSync(block, { asBuffer: true });
  return typeof output === 'string' ? Buffer.from(output) : output;
}

/** Java producers send length-prefixed blocks behind a header; librdkafka sends one bare block. */
function* snappy(input: Buffer): Generator<Buffer, void, void> {
  if (!input.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return yield snappyBlock(input);
  for (let at = XERIAL_HEADER_BYTES; at < input.length;) {
    const start = at + 4;
    at = start + input.readUInt32BE(at);
    yield snappyBlock(input.subarray(start, at));
  }
}

/** The library unpacks only whole frames. Kafka accepts only independent blocks, so each can be a frame of its own. */
function* lz4(input: Buffer): Pieces {
  const flags = input.readUInt8(4);
  let at = LZ4_HEADER.length + (flags & LZ4_FLAGS.contentSize ? 8 : 0);
  for (let size; (size = input.readUInt32LE(at) & 0x7fff_ffff) > 0;) {
    yield decompressFrameSync(Buffer.concat([LZ4_HEADER, input.subarray(at, (at += 4 + size)), LZ4_END]));
    if (flags & LZ4_FLAGS.blockChecksums) at += 4;
  }
}

/** By the number that a batch's attributes give. */
const CODECS: ((input: Buffer) => Pieces)[] = [(input) => [input], gzip, snappy, lz4, unpackZstd];

export function decompress(codec: number, input: Buffer): Pieces {
  const unpack = CODECS[codec];
  if (!unpack) throw new Error(`its compression, number ${codec}, is unknown`);
  return unpack(input);
}

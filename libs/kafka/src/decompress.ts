import { gunzipSync } from 'node:zlib';
import * as fzstd from 'fzstd';
import { decompressFrameSync } from 'lz4-napi';
import { uncompressSync } from 'snappy';

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

function snappyBlock(block: Buffer): Buffer {
  const output = uncompressSync(block, { asBuffer: true });
  return typeof output === 'string' ? Buffer.from(output) : output;
}

/** Java producers send length-prefixed blocks behind a header; librdkafka sends one bare block. */
function snappy(input: Buffer): Buffer {
  if (!input.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappyBlock(input);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < input.length;) {
    const start = at + 4;
    at = start + input.readUInt32BE(at);
    blocks.push(snappyBlock(input.subarray(start, at)));
  }
  return Buffer.concat(blocks);
}

function zstd(input: Buffer): Buffer {
  const output = fzstd.decompress(input);
  return Buffer.from(output.buffer, output.byteOffset, output.byteLength);
}

/** Synchronous on purpose: the thread pool also resolves customers' host names, and those can hang. */
export const DECOMPRESS = {
  GZIP: (input: Buffer): Buffer => gunzipSync(input),
  Snappy: snappy,
  LZ4: (input: Buffer): Buffer => decompressFrameSync(input),
  ZSTD: zstd,
};

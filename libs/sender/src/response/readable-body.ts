import type { Transform } from 'node:stream';
import { TextDecoder } from 'node:util';
import { constants, createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { listedIn, type ResponseHeaders } from './response-head.js';
import { COLLECTED_BYTES } from './response-reader.js';

export const KEPT_BYTES = 4096;
/** Two happen, when a proxy compresses what was compressed already. More would only be a way to make us work. */
const MAX_CODINGS = 2;

/** We have only the start of a long body. These make a decompressor give what it can, and not fail at the cut. */
const ZLIB_CUT_SHORT = { finishFlush: constants.Z_SYNC_FLUSH };
const BROTLI_CUT_SHORT = { finishFlush: constants.BROTLI_OPERATION_FLUSH };

/**
 * What is kept of a body: at most `keptBytes`, decompressed and in UTF-8 where the headers name a coding or a charset
 * that we know. Otherwise, and when the bytes are not what the headers say, it is the bytes as they came.
 */
export async function readableBody(
  body: Buffer,
  headers: ResponseHeaders,
  keptBytes: number = KEPT_BYTES,
): Promise<Buffer> {
  const codings = [...listedIn(headers, 'content-encoding'), ...listedIn(headers, 'transfer-encoding')].filter(
    (coding) => coding !== 'chunked' && coding !== 'identity',
  );
  let bytes = body;
  for (const coding of codings.reverse().slice(0, MAX_CODINGS)) bytes = (await decompress(bytes, coding)) ?? bytes;

  const decoder = decoderFor(headers.get('content-type')?.at(-1) ?? '');
  if (decoder === null) return bytes.length > keptBytes ? Buffer.from(bytes.subarray(0, keptBytes)) : bytes;
  // `stream` leaves out a character that the cut has split, and `encodeInto` writes only whole ones.
  const kept = Buffer.alloc(keptBytes);
  const { written } = new TextEncoder().encodeInto(decoder.decode(bytes, { stream: true }), kept);
  return Buffer.from(kept.subarray(0, written));
}

/** Null for UTF-8, which needs no decoding, and for a charset that is unknown or not named. */
function decoderFor(contentType: string): TextDecoder | null {
  const label = /charset=["']?([\w.:-]+)/i.exec(contentType)?.[1];
  if (label === undefined || /^utf-?8$/i.test(label)) return null;
  try {
    return new TextDecoder(label);
  } catch {
    return null;
  }
}

/** Stops as soon as it has enough, so a small body that would grow to gigabytes costs no more than another. */
function decompress(bytes: Buffer, coding: string): Promise<Buffer | null> {
  const stream = decompressorFor(coding, bytes);
  if (stream === null) return Promise.resolve(null);
  return new Promise((resolve) => {
    const parts: Buffer[] = [];
    let length = 0;
    const finish = (): void => {
      stream.destroy();
      resolve(length === 0 ? null : Buffer.concat(parts, Math.min(length, COLLECTED_BYTES)));
    };
    stream.on('data', (part: Buffer) => {
      parts.push(part);
      length += part.length;
      if (length >= COLLECTED_BYTES) finish();
    });
    stream.on('error', finish).on('end', finish).end(bytes);
  });
}

function decompressorFor(coding: string, bytes: Buffer): Transform | null {
  switch (coding) {
    case 'gzip':
    case 'x-gzip':
      return createUnzip(ZLIB_CUT_SHORT);
    case 'deflate':
      // Some servers leave out the zlib wrapper (RFC 9110, section 8.4.1.2), whose first byte names method 8.
      return (bytes.readUInt8(0) & 0x0f) === 8 ? createUnzip(ZLIB_CUT_SHORT) : createInflateRaw(ZLIB_CUT_SHORT);
    case 'br':
      return createBrotliDecompress(BROTLI_CUT_SHORT);
    default:
      return null;
  }
}

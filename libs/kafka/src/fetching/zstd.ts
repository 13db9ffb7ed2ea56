import * as fzstd from 'fzstd';

const MAGIC = 0xfd2fb528;
const LARGEST_BLOCK_BYTES = 128 << 10;
const RUN_LENGTH_BLOCK = 1;
const COMPRESSED_BLOCK = 2;
/** Content is streamed above this size, if its window is no larger: as at the levels up to 19. */
const STREAM_BYTES = 8 << 20;

/** As RFC 8878 lays it out. */
interface Frame {
  /** How far back the content may refer. */
  windowBytes: number;
  mostContentBytes: number;
  /** Where each block ends, and last the frame. */
  cuts: number[];
}

function measureFrame(input: Buffer): Frame {
  if (input.readUInt32LE(0) !== MAGIC) throw new Error('it is not a zstd frame');
  const [flags, window] = [input.readUInt8(4), input.readUInt8(5)];
  const isSingleSegment = (flags & 0x20) !== 0;
  const sizeBytes = flags >> 6 === 0 ? Number(isSingleSegment) : 1 << (flags >> 6);
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  const frame: Frame = {
    windowBytes: isSingleSegment ? Infinity : 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8),
    mostContentBytes: 0,
    cuts: [],
  };
  let at = (isSingleSegment ? 5 : 6) + dictionaryBytes + sizeBytes;
  for (let isLast = false; !isLast;) {
    const header = input.readUIntLE(at, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    isLast = (header & 1) === 1;
    at += 3 + (type === RUN_LENGTH_BLOCK ? 1 : size) + (isLast && flags & 4 ? 4 : 0);
    frame.mostContentBytes += type === COMPRESSED_BLOCK ? LARGEST_BLOCK_BYTES : size;
    frame.cuts.push(at);
  }
  return frame;
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** The library unpacks all that it is given, so it is given a block at a time. */
function* streamFrame(input: Buffer, { cuts }: Frame): Generator<Buffer> {
  const pieces: Buffer[] = [];
  const stream = new fzstd.Decompress((piece) => pieces.push(asBuffer(piece)));
  for (const [i, cut] of cuts.entries()) {
    stream.push(input.subarray(cuts[i - 1] ?? 0, cut), i === cuts.length - 1);
    yield* pieces.splice(0);
  }
}

/**
 * Zeros may follow the content. Without a buffer to unpack into, the library moves the whole window after each block,
 * and level 22 asks for a window of 128 MiB however small the batch is.
 */
export function* unpackZstd(input: Buffer): Generator<Buffer> {
  for (let rest = input; rest.length > 0;) {
    const frame = measureFrame(rest);
    const after = rest.subarray(frame.cuts.at(-1));
    const streamingSavesMemory = frame.windowBytes <= STREAM_BYTES && frame.mostContentBytes > STREAM_BYTES;
    if (streamingSavesMemory || after.length > 0) yield* streamFrame(rest, frame);
    else yield asBuffer(fzstd.decompress(rest, new Uint8Array(frame.mostContentBytes)));
    rest = after;
  }
}

import { isUtf8 } from 'node:buffer';
import { describeJsonError, NOT_UTF8 } from '../domain/parse-message-bytes.js';
import { JsonScanner } from './json-scanner.js';

/** Long work that yields every few milliseconds, so that whoever runs it can let other work go in between. */
export type Steps<Result> = Generator<void, Result, void>;
const STEP_BYTES = 32 * 1024;

export type SplitJson =
  | { kind: 'invalid'; problem: string }
  | { kind: 'single' }
  /** `items` are the bytes of the first ones, up to the most that were asked for. */
  | { kind: 'array'; count: number; items: Buffer[] };

const BYTE_ORDER_MARK = '\xef\xbb\xbf';
/** Keeps a byte order mark, which is a fault anywhere but at the very start. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Checks that the bytes are JSON and, if they are an array, counts its items and cuts it into them. Parses nothing. */
export function* splitJson(bytes: Buffer, mostItems: number): Steps<SplitJson> {
  if (!isUtf8(bytes)) return { kind: 'invalid', problem: NOT_UTF8 };
  const text = bytes.toString('latin1');
  const from = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  const scanner = new JsonScanner(text, from);
  const isArray = scanner.next() === '[';
  const items: Buffer[] = [];
  let count = 0;

  for (let itemStart = 0, pauseAt = STEP_BYTES; scanner.valid;) {
    const depthBefore = scanner.depth;
    const token = scanner.next();
    if (token === 'end' && scanner.valid) return isArray ? { kind: 'array', count, items } : { kind: 'single' };
    if (depthBefore === 1) itemStart = scanner.start;
    if (scanner.depth === 1 && token !== ',' && ++count <= mostItems)
      items.push(bytes.subarray(itemStart, scanner.end));
    if (scanner.end > pauseAt) {
      pauseAt = scanner.end + STEP_BYTES;
      yield;
    }
  }
  return { kind: 'invalid', problem: describeFault(bytes, from, scanner) };
}

/** Has JSON.parse look at the faulty token alone, so that the answer is the one that it gives for a small body. */
function describeFault(bytes: Buffer, from: number, { context, start, end }: JsonScanner): string {
  try {
    JSON.parse(context + utf8.decode(bytes.subarray(start, end + 1)));
  } catch (error) {
    return describeJsonError(error, utf8.decode(bytes.subarray(from, start)).length - context.length);
  }
  throw new Error('JSON.parse accepts a token that the scanner refused');
}

import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { PayloadTooLargeException, UnsupportedMediaTypeException } from '@nestjs/common';
import { InvalidInputError } from '../errors.js';
import { Budget } from '../budget.js';
import { ArrivingBytes } from './arriving-bytes.js';

const KIB = 1024;
const MIB = 1024 * KIB;
const SETTINGS_BODY_LIMIT = 64 * KIB;
const SMALL_BODY = 64 * KIB;
const MEDIUM_BODY = MIB;
const PATIENCE_MS = 15_000;
const JSON_TYPE = /^\s*application\/([\w.-]+\+)?json\s*(;|$)/i;
const NO_BYTES = Buffer.alloc(0);
/** Drops a byte order mark, and throws on bytes that are not UTF-8. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The room that a process has for bodies. Medium ones have their own, so that they never wait behind the largest. */
export class BodyMemory {
  private readonly medium = new Budget(16 * MIB, PATIENCE_MS);
  private readonly large = new Budget(48 * MIB, PATIENCE_MS);

  hold<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    return (bytes > MEDIUM_BODY ? this.large : this.medium).spend(bytes, work);
  }
}

/**
 * A body that has not been read yet. It stays in the socket until the guards have let the request in, so a caller
 * without a key cannot make the process hold anything, and each route sets its own limit.
 */
export class RequestBody {
  private object: Promise<object> | undefined;

  constructor(private readonly source?: { request: IncomingMessage; memory: BodyMemory; objectLimit?: number }) {}

  /** Reads the bytes. Unless they are few, they count against the process's memory for bodies until `work` ends. */
  async read<T>(limit: number, work: (bytes: Buffer) => T | Promise<T>): Promise<T> {
    if (!this.source) return work(NO_BYTES);
    const { request, memory } = this.source;
    const declared = Number(request.headers['content-length']);
    if (declared > limit) throw tooLarge(limit);

    const arriving = new ArrivingBytes(request);
    const few = await arriving.upTo(declared > SMALL_BODY ? 0 : Math.min(limit, SMALL_BODY));
    if (few) return work(checkHeaders(few, request.headers));
    try {
      if (limit <= SMALL_BODY) throw tooLarge(limit);
      // A chunked body does not say how long it is.
      return await memory.hold(declared || limit, async () => {
        const bytes = await arriving.upTo(limit);
        if (!bytes) throw tooLarge(limit);
        return work(checkHeaders(bytes, request.headers));
      });
    } finally {
      arriving.discard();
    }
  }

  /** The small JSON object of a settings call. No body is the same as `{}`. It may be asked for more than once. */
  readObject(): Promise<object> {
    return (this.object ??= this.read(this.source?.objectLimit ?? SETTINGS_BODY_LIMIT, parseObject));
  }
}

function parseObject(bytes: Buffer): object {
  let value: unknown;
  try {
    const text = utf8.decode(bytes);
    value = text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    const position = error instanceof SyntaxError ? /position \d+/.exec(error.message) : null;
    const message = error instanceof SyntaxError ? 'is not valid JSON' : 'is not UTF-8';
    throw new InvalidInputError([{ field: 'body', message: position ? `${message} at ${position[0]}` : message }]);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new InvalidInputError([{ field: 'body', message: 'must be a JSON object' }]);
}

function checkHeaders(
  bytes: Buffer,
  { 'content-type': type = '', 'content-encoding': encoding, 'ce-specversion': cloudEvent }: IncomingHttpHeaders,
): Buffer {
  // A binary CloudEvent with no `datacontenttype` has no Content-Type.
  const isJson = JSON_TYPE.test(type) || (type === '' && cloudEvent !== undefined);
  if (bytes.length > 0 && !isJson) throw new UnsupportedMediaTypeException();
  if (bytes.length > 0 && encoding !== undefined && encoding !== 'identity') {
    throw new InvalidInputError([{ field: 'Content-Encoding', message: 'is not supported: send plain JSON' }]);
  }
  return bytes;
}

function tooLarge(limit: number): PayloadTooLargeException {
  const size = limit >= MIB ? `${limit / MIB} MiB` : `${limit / KIB} KiB`;
  return new PayloadTooLargeException(`The body of this request may be at most ${size}.`);
}

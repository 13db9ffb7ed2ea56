import type { IncomingMessage } from 'node:http';
import { BadRequestException, PayloadTooLargeException, UnsupportedMediaTypeException } from '@nestjs/common';
import { InvalidInputError } from '../errors.js';
import type { Budget } from '../budget.js';

const KIB = 1024;
const MIB = 1024 * KIB;
const SETTINGS_BODY_LIMIT = 64 * KIB;
const JSON_TYPE = /^\s*application\/([\w.-]+\+)?json\s*(;|$)/i;
const NO_BYTES = Buffer.alloc(0);
/** Drops a byte order mark, and throws on bytes that are not UTF-8. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

/**
 * A body that has not been read yet. It stays in the socket until the guards have let the request in, so a caller
 * without a key cannot make the process hold anything, and each route sets its own limit.
 */
export class RequestBody {
  constructor(private readonly source?: { request: IncomingMessage; budget: Budget }) {}

  /** Reads the bytes, which count against the process's budget until `work` ends. */
  async read<T>(limit: number, work: (bytes: Buffer) => T | Promise<T>): Promise<T> {
    if (!this.source) return work(NO_BYTES);
    const { request, budget } = this.source;
    const { 'content-length': length, 'content-type': type = '', 'content-encoding': encoding } = request.headers;
    if (Number(length) > limit) throw tooLarge(limit);

    const readAndWork = async (): Promise<T> => {
      const bytes = await collect(request, limit);
      if (bytes.length > 0 && !JSON_TYPE.test(type)) throw new UnsupportedMediaTypeException();
      if (bytes.length > 0 && encoding !== undefined && encoding !== 'identity') {
        throw new InvalidInputError([{ field: 'Content-Encoding', message: 'is not supported: send plain JSON' }]);
      }
      return work(bytes);
    };
    const most = length === undefined ? limit : Number(length);
    return most > SETTINGS_BODY_LIMIT ? budget.spend(most, readAndWork) : readAndWork();
  }

  /** The small JSON object of a settings call. No body is the same as `{}`. */
  readObject(): Promise<object> {
    return this.read(SETTINGS_BODY_LIMIT, parseObject);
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

function collect(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const cutShort = (): void => reject(new BadRequestException('The connection closed before the body had arrived.'));
    if (request.destroyed) return cutShort();
    const chunks: Buffer[] = [];
    let size = 0;
    // Past the limit the rest is read and dropped: closing now would reset the connection before the caller sees why.
    request.on('data', (chunk: Buffer) => {
      const before = size;
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else if (before <= limit) {
        chunks.length = 0;
        reject(tooLarge(limit));
      }
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', cutShort);
  });
}

function tooLarge(limit: number): PayloadTooLargeException {
  const size = limit >= MIB ? `${limit / MIB} MiB` : `${limit / KIB} KiB`;
  return new PayloadTooLargeException(`The body of this request may be at most ${size}.`);
}

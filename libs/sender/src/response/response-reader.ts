import { framingOf, idleMsOffered } from './response-head.js';

/** Enough to fill the kept 4 KiB from a body that shrinks when it is decoded, as UTF-16 does. */
export const COLLECTED_BYTES = 16 * 1024;
/** Reading this much and discarding it is cheaper than the new connection that stopping short would cost. */
const MAX_BODY_BYTES = 64 * 1024;
/** For all that is not body: interim responses, headers, chunk sizes and trailers. */
const MAX_LINE_BYTES = 256 * 1024;

const LINE_FEED = 0x0a;
/** A script with a stray line or byte order mark at its top sends that before the status line. */
const STATUS_LINE = /^(?:\xef\xbb\xbf)?[ \t]*HTTP\/(\d(?:\.\d)?)[ \t]+([1-9]\d\d)(?!\d)/i;
const TIDY_HEADER = /^[\w!#$%&'*+.^`|~-]+:[\t\x20-\x7e\x80-\xff]*$/;
/** `trim` would also take the byte 0xa0, with which a character such as `à` ends in UTF-8. */
const WITHOUT_BLANKS = /[^\t-\r ](?:.*[^\t-\r ])?/s;
const CHUNK_SIZE = /^0*([0-9a-f]{1,12})[ \t]*(?:;|$)/i;

type Expecting = 'status' | 'interim-header' | 'header' | 'body' | 'chunk-size' | 'chunk' | 'chunk-end' | 'trailer';

/**
 * Reads one HTTP/1 response, and never throws. The final status line counts from the moment it is read. What follows
 * can only add headers and a body, or rule out the reuse of the connection.
 *
 * HTTP parsers give a status only once all the headers have pleased them, which is why none is used here.
 */
export class ResponseReader {
  /** Of the final response. */
  statusCode: number | null = null;
  /** Why no status will come. */
  unreadable: 'not_http' | 'http2' | null = null;
  /** No further byte is of use. */
  done = false;
  bytesRead = 0;
  readonly headers = new Map<string, string[]>();

  #expecting: Expecting = 'status';
  /** Every byte so far was as the standard has it, so the response ends where we think it does. */
  #tidy = true;
  #isHttp10 = false;
  #unfinishedLine = '';
  #lastHeaderValues: string[] = [];
  /** Of the body, or of its current chunk. */
  #bytesLeft = 0;
  #bodyBytes = 0;
  readonly #bodyParts: Buffer[] = [];

  /** How long the connection may be kept for another request. 0 unless the response was whole and tidy. */
  get idleMs(): number {
    return this.done && this.#tidy ? idleMsOffered(this.#isHttp10, this.headers) : 0;
  }

  /** The start of the body, without chunk framing. */
  get body(): Buffer | null {
    return this.#bodyBytes === 0 ? null : Buffer.concat(this.#bodyParts, Math.min(this.#bodyBytes, COLLECTED_BYTES));
  }

  read(bytes: Buffer): void {
    if (this.bytesRead === 0 && isHttp2Greeting(bytes)) this.#refuse('http2');
    this.bytesRead += bytes.length;

    let offset = 0;
    while (offset < bytes.length && !this.done) {
      const inBody = this.#expecting === 'body' || this.#expecting === 'chunk';
      offset = inBody ? this.#readBody(bytes, offset) : this.#readLine(bytes, offset);
    }
    if (offset < bytes.length) this.#tidy = false;
    if (this.#bodyBytes > MAX_BODY_BYTES || this.bytesRead - this.#bodyBytes > MAX_LINE_BYTES) {
      this.end();
      if (this.statusCode === null) this.unreadable ??= 'not_http';
    }
  }

  /** No more bytes will be read. A status line or header that lacks only its line end still counts. */
  end(): void {
    if (this.done) return;
    const line = this.#unfinishedLine;
    const isCutStatusLine = this.#expecting === 'status' && line.startsWith('HTTP/') && !STATUS_LINE.test(line);
    if (line.trim() !== '' && !isCutStatusLine) this.#takeLine(line);
    this.#stop();
  }

  #readLine(bytes: Buffer, offset: number): number {
    const end = bytes.indexOf(LINE_FEED, offset);
    if (end === -1) {
      this.#unfinishedLine += bytes.toString('latin1', offset);
      return bytes.length;
    }
    const line = this.#unfinishedLine + bytes.toString('latin1', offset, end);
    this.#unfinishedLine = '';
    const endsWithReturn = line.endsWith('\r');
    if (!endsWithReturn) this.#tidy = false;
    this.#takeLine(endsWithReturn ? line.slice(0, -1) : line);
    return end + 1;
  }

  #takeLine(line: string): void {
    switch (this.#expecting) {
      case 'status':
        return this.#takeStatusLine(line);
      case 'interim-header':
        if (line === '') this.#expecting = 'status';
        else if (!TIDY_HEADER.test(line)) {
          this.#tidy = false;
          // Some receivers leave out the empty line after `100 Continue`.
          if (line.startsWith('HTTP/')) this.#takeStatusLine(line);
        }
        return;
      case 'header':
        return line === '' ? this.#startBody() : this.#takeHeader(line);
      case 'chunk-size':
        return this.#takeChunkSize(line);
      case 'chunk-end':
        if (line === '') this.#expecting = 'chunk-size';
        else this.#stop();
        return;
      case 'trailer':
        if (line === '') this.done = true;
        else if (!TIDY_HEADER.test(line)) this.#stop();
        return;
      case 'body':
      case 'chunk':
        return;
    }
  }

  #takeStatusLine(line: string): void {
    if (!line.startsWith('HTTP/1.')) this.#tidy = false;
    if (line.trim() === '') return;
    const match = STATUS_LINE.exec(line);
    const statusCode = Number(match?.[2]);
    // After a 101 the connection no longer speaks HTTP.
    if (match === null || statusCode === 101) return this.#refuse('not_http');

    this.#expecting = statusCode < 200 ? 'interim-header' : 'header';
    if (statusCode >= 200) this.statusCode = statusCode;
    this.#isHttp10 = match[1] === '1.0';
  }

  #takeHeader(line: string): void {
    if (!TIDY_HEADER.test(line)) {
      this.#tidy = false;
      // A line that starts with white space continues the header before it.
      if (/^[ \t]/.test(line)) {
        this.#lastHeaderValues.push(`${this.#lastHeaderValues.pop() ?? ''} ${line.trim()}`);
        return;
      }
    }
    const colon = line.indexOf(':');
    if (colon === -1) return;
    const name = line.slice(0, colon).trimEnd().toLowerCase();
    this.#lastHeaderValues = this.headers.get(name) ?? [];
    this.#lastHeaderValues.push(WITHOUT_BLANKS.exec(line.slice(colon + 1))?.[0] ?? '');
    this.headers.set(name, this.#lastHeaderValues);
  }

  #startBody(): void {
    const framing = framingOf(this.statusCode ?? 0, this.headers);
    if (framing.by === 'close' || !framing.certain) this.#tidy = false;
    this.#expecting = framing.by === 'chunks' ? 'chunk-size' : 'body';
    this.#bytesLeft = framing.by === 'length' ? framing.bytes : Infinity;
    this.done = this.#bytesLeft === 0;
  }

  #takeChunkSize(line: string): void {
    const digits = CHUNK_SIZE.exec(line)?.[1];
    if (digits === undefined) {
      // A receiver that announces chunks and sends a plain body: keep that.
      if (this.#bodyBytes > 0) return this.#stop();
      this.#collect(Buffer.from(`${line}\n`, 'latin1'));
      this.#tidy = false;
      this.#expecting = 'body';
      return;
    }
    this.#bytesLeft = parseInt(digits, 16);
    this.#expecting = this.#bytesLeft === 0 ? 'trailer' : 'chunk';
  }

  #readBody(bytes: Buffer, offset: number): number {
    const length = Math.min(bytes.length - offset, this.#bytesLeft);
    this.#collect(bytes.subarray(offset, offset + length));
    this.#bytesLeft -= length;
    if (this.#bytesLeft === 0) {
      if (this.#expecting === 'chunk') this.#expecting = 'chunk-end';
      else this.done = true;
    }
    return offset + length;
  }

  #collect(part: Buffer): void {
    if (this.#bodyBytes < COLLECTED_BYTES) this.#bodyParts.push(part);
    this.#bodyBytes += part.length;
  }

  #refuse(reason: 'not_http' | 'http2'): void {
    this.unreadable = reason;
    this.#stop();
  }

  #stop(): void {
    this.#tidy = false;
    this.done = true;
  }
}

/** An HTTP/2 server opens with a SETTINGS (4) or GOAWAY (7) frame on stream 0: RFC 9113, sections 3.4 and 4.1. */
function isHttp2Greeting(bytes: Buffer): boolean {
  return bytes.length >= 9 && bytes[0] === 0 && (bytes[3] === 4 || bytes[3] === 7) && bytes.readUInt32BE(5) === 0;
}

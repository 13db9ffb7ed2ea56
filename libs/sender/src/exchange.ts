import type { AttemptResult } from './attempt-result.js';
import type { ConnectionPool } from './connection-pool.js';
import type { Connection, ConnectionHolder } from './connection.js';
import {
  DEFERRED,
  type Failure,
  IDLE_TIMEOUT,
  isRedirect,
  networkFailure,
  STALE_CONNECTION,
  statusFailure,
  timeoutFailure,
  UNREADABLE_RESPONSE,
} from './failure.js';
import type { Peer } from './peer.js';
import type { RateGates, RateLimit } from './rate-gates.js';
import { KEPT_BYTES, readableBody } from './response/readable-body.js';
import { IDLE_MS } from './response/response-head.js';
import { COLLECTED_BYTES, ResponseReader } from './response/response-reader.js';
import { parseRetryAfter } from './retry-after.js';
import { CERTIFICATE_NOT_ASKED_FOR } from './tls-failure.js';

/** The status has settled the outcome, so slow headers or a slow body are not worth a slot for long. */
const RESPONSE_GRACE_MS = 1000;
/** A receiver may answer first and read afterwards. Closing at once would cut off the request that it has accepted. */
const WRITING_GRACE_MS = 5000;

export interface OutgoingRequest {
  /** The answer to a token request is in its body, which is therefore awaited and kept whole. Its connection is not kept. */
  kind: 'webhook' | 'token';
  peer: Peer;
  bytes: Buffer;
  newConnection: boolean;
  /** When the attempt began, by `performance.now()`. Its deadline and its duration count from then. */
  startedAt: number;
  /** The same moment, by the attempts' clock. */
  at: Date;
  overTls12?: boolean;
  /** As in `Attempt`. */
  rateLimit?: RateLimit;
}

/** What the exchanges of one thread share. */
export interface ExchangeContext {
  pool: ConnectionPool;
  rateGates: RateGates;
  timeoutMs: number;
}

/** One request and its response, under one deadline. It starts when it is made, and calls `done` once, later. */
export class Exchange implements ConnectionHolder {
  readonly #response = new ResponseReader();
  readonly #deadline: NodeJS.Timeout;
  #grace: NodeJS.Timeout | undefined;
  #connection: Connection;
  #reused: boolean;
  #written = false;
  #answeredWhileWriting = false;
  #certificateWithheld = false;
  #finished = false;

  constructor(
    private readonly context: ExchangeContext,
    private readonly request: OutgoingRequest,
    private readonly done: (result: AttemptResult) => void,
  ) {
    const { pool, timeoutMs } = context;
    // Whole milliseconds, since Node keeps a list of timers for each distinct delay.
    this.#deadline = this.#abortAfter(Math.max(0, timeoutMs - Math.floor(performance.now() - request.startedAt)));
    const idle = request.newConnection ? null : pool.takeIdle(request.peer, this);
    this.#reused = idle !== null;
    this.#connection = idle ?? this.#openConnection();
    // The event loop first reads what is waiting on the idle socket: its closing, or bytes that nothing asked for.
    if (idle !== null) setImmediate(() => this.#reused && this.#write());
  }

  /** Ends the exchange now and drops its socket. A status that has already arrived stands. */
  abort(failure: Failure): void {
    this.#finish(failure, 0);
  }

  onData(bytes: Buffer): void {
    if (this.#reused && !this.#written) return this.#moveToNewConnection();
    this.#response.read(bytes);
    if (this.#response.statusCode === 403) this.#certificateWithheld = this.#connection.withheldCertificate;
    // TLS reports a finished write only as the event loop's turn ends, and a quick answer is read before that.
    if (this.#connection.isWriting) setImmediate(() => this.#judgeAnswer());
    else this.#judgeAnswer();
  }

  onClose(cause: unknown): void {
    // Once a byte is written the receiver may have acted on it, and sending again would be a POST with no record.
    if ((this.#reused && !this.#written) || this.#connection.failedToResume) return this.#moveToNewConnection();
    const isStale = this.#reused && this.#response.bytesRead === 0;
    this.abort(
      isStale ? STALE_CONNECTION : networkFailure(cause, this.#connection.stage, this.request.peer.presentsCertificate),
    );
  }

  #abortAfter(ms: number): NodeJS.Timeout {
    // Timers run before sockets are read. After a stall, an answer that is already waiting must be read first.
    return setTimeout(
      () => setImmediate(() => this.abort(timeoutFailure(this.#connection.stage, this.context.timeoutMs))),
      ms,
    );
  }

  #openConnection(): Connection {
    const { peer, overTls12 = false, newConnection } = this.request;
    const connection = this.context.pool.create(peer, this, { overTls12, mayResume: !newConnection });
    connection.open(() => this.#write());
    return connection;
  }

  #moveToNewConnection(): void {
    this.context.pool.discard(this.#connection);
    this.#reused = false;
    this.#connection = this.#openConnection();
  }

  #write(): void {
    if (this.#finished) return;
    const { rateLimit } = this.request;
    if (rateLimit && !this.context.rateGates.admits(rateLimit, performance.now()))
      return this.#finish(DEFERRED, IDLE_MS);
    this.#written = true;
    this.#connection.write(this.request.bytes, () => this.#finishIfAnswered());
  }

  #judgeAnswer(): void {
    this.#answeredWhileWriting ||= this.#connection.isWriting;
    this.#finishIfAnswered();
    if (!this.#finished && this.#response.statusCode !== null && this.request.kind === 'webhook') {
      this.#grace ??= this.#abortAfter(this.#connection.isWriting ? WRITING_GRACE_MS : RESPONSE_GRACE_MS);
    }
  }

  #finishIfAnswered(): void {
    const { done, statusCode } = this.#response;
    if (!done) return;
    const isAccepted = statusCode !== null && statusCode < 300;
    if (isAccepted && this.#connection.isWriting) return;
    // A receiver that answered early may take the rest of the request for another one, and answer that too.
    const isSpoiled = this.#answeredWhileWriting || statusCode === 408;
    this.#finish(null, isSpoiled ? 0 : this.#response.idleMs);
  }

  #finish(interruption: Failure | null, idleMs: number): void {
    if (this.#finished) return;
    this.#finished = true;
    clearTimeout(this.#deadline);
    clearTimeout(this.#grace);
    if (idleMs > 0 && this.request.kind === 'webhook') {
      this.context.pool.release(this.#connection, idleMs, this.#response.headers.has('keep-alive'));
    } else {
      const isUnanswered = this.#response.bytesRead === 0 || this.#response.statusCode === 408;
      this.context.pool.discard(this.#connection, this.#reused && this.#written && isUnanswered);
    }

    this.#response.end();
    const durationMs = Math.round(performance.now() - this.request.startedAt);
    const { body, headers } = this.#response;
    if (body === null) return this.done(this.#result(durationMs, interruption, null));
    const keptBytes = this.request.kind === 'token' ? COLLECTED_BYTES : KEPT_BYTES;
    void readableBody(body, headers, keptBytes).then((kept) => this.done(this.#result(durationMs, interruption, kept)));
  }

  #result(durationMs: number, interruption: Failure | null, body: Buffer | null): AttemptResult {
    const { statusCode, unreadable, headers } = this.#response;
    let failure = unreadable === null ? interruption : UNREADABLE_RESPONSE[unreadable];
    if (statusCode !== null) failure = statusCode < 300 ? null : this.#statusFailure(statusCode, body);
    const location = statusCode !== null && isRedirect(statusCode) ? headers.get('location')?.[0] : undefined;
    const kept = location === undefined ? body : withLocation(location, body);
    const mayAskToWait = statusCode === 429 || statusCode === 503;
    const result: AttemptResult = {
      durationMs,
      statusCode,
      error: null,
      errorMessage: null,
      responseBody: kept?.length ? kept : null,
      retryAfterMs: mayAskToWait
        ? parseRetryAfter(Object.fromEntries(headers), this.request.at.getTime() + durationMs)
        : null,
    };
    if (failure === null) return result;
    const { error, message, ...marks } = failure;
    return { ...result, ...marks, error, errorMessage: message };
  }

  #statusFailure(statusCode: number, body: Buffer | null): Failure {
    if (statusCode === 408 && this.#reused) return IDLE_TIMEOUT;
    return this.#certificateWithheld ? CERTIFICATE_NOT_ASKED_FOR : statusFailure(statusCode, body);
  }
}

/** A `Location` may hold a secret path, so it is kept with the body, which can be erased, and not in the message. */
function withLocation(location: string, body: Buffer | null): Buffer {
  const line = Buffer.from(`Location: ${location}${body?.length ? '\n\n' : ''}`, 'latin1');
  return Buffer.concat(body ? [line, body] : [line]).subarray(0, KEPT_BYTES);
}

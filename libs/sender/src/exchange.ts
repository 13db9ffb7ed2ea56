import type { Dispatcher } from 'undici';
import type { AttemptResult } from './attempt-result.js';
import type { ConnectionPool } from './connection-pool.js';
import type { Connection } from './connection.js';
import { type Failure, networkFailure, statusFailure, timeoutFailure } from './failure.js';
import { parseRetryAfter } from './retry-after.js';

const KEPT_BYTES = 4096;
/** Discarding this much of a body is cheaper than the new connection that cutting it short would cost. */
const DISCARDED_BYTES = 64 * 1024;
/** The status has settled the outcome, so a slow body is not worth a slot for long. */
const BODY_GRACE_MS = 1000;

/** One request and its response, under one deadline. It calls `done` exactly once. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #startedAt = performance.now();
  readonly #deadline: NodeJS.Timeout;
  #bodyGrace: NodeJS.Timeout | undefined;
  #connection: Connection;
  /** The request is about to go over a kept socket, and no byte of it has been written. */
  #unwrittenOnKeptSocket = false;
  #statusCode: number | null = null;
  #retryAfterMs: number | null = null;
  #chunks: Buffer[] | null = null;
  #bodyBytes = 0;
  #finished = false;
  #reusedAndUnanswered = false;

  constructor(
    private readonly pool: ConnectionPool,
    private readonly request: Dispatcher.DispatchOptions & { origin: string; newConnection?: boolean },
    timeoutMs: number,
    private readonly done: (result: AttemptResult) => void,
  ) {
    this.#connection = request.newConnection ? pool.open(request.origin) : pool.take(request.origin);
    // Timers run before sockets are read. After a stall, an answer that is already waiting must be read first.
    const expire = (): void => this.abort(timeoutFailure(this.#connection.stage, timeoutMs));
    this.#deadline = setTimeout(() => setImmediate(expire), timeoutMs);
  }

  start(): void {
    this.#unwrittenOnKeptSocket = this.#connection.stage === 'connected';
    this.#reusedAndUnanswered = this.#unwrittenOnKeptSocket;
    this.#connection.dispatch(this.request, this);
  }

  /** Ends the exchange now and drops its socket. A status that has already arrived stands. */
  abort(failure: Failure | null): void {
    if (this.#finished) return;
    this.#finish(failure);
    this.#connection.destroy();
  }

  onRequestStart(): void {
    this.#unwrittenOnKeptSocket = false;
  }

  onResponseStart(_: unknown, statusCode: number, headers: Record<string, string | string[] | undefined>): void {
    this.#reusedAndUnanswered = false;
    if (statusCode < 200) return;
    this.#statusCode = statusCode;
    if (statusCode === 429 || statusCode === 503) this.#retryAfterMs = parseRetryAfter(headers, Date.now());
    // Nearly every body comes in the same packet as its headers, and then needs no timer.
    process.nextTick(() => {
      if (!this.#finished) this.#bodyGrace = setTimeout(() => this.abort(null), BODY_GRACE_MS);
    });
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    if (this.#bodyBytes < KEPT_BYTES) (this.#chunks ??= []).push(chunk);
    this.#bodyBytes += chunk.length;
    if (this.#bodyBytes > DISCARDED_BYTES) this.abort(null);
  }

  onResponseEnd(): void {
    if (this.#finished) return;
    this.pool.release(this.#connection);
    this.#finish(null);
  }

  onResponseError(_: unknown, cause: Error): void {
    if (this.#finished) return;
    const failure = networkFailure(cause, this.#connection.stage);
    // Once a byte is written the receiver may have acted on it, and sending again would be a POST with no record.
    if (failure.error !== 'connection_reset' || !this.#unwrittenOnKeptSocket) return this.abort(failure);

    this.#connection.destroy();
    this.#connection = this.pool.open(this.request.origin);
    this.start();
  }

  #finish(interruption: Failure | null): void {
    this.#finished = true;
    clearTimeout(this.#deadline);
    clearTimeout(this.#bodyGrace);

    const statusCode = this.#statusCode;
    let failure = interruption;
    if (statusCode !== null) failure = statusCode < 300 ? null : statusFailure(statusCode);
    const keptBytes = Math.min(this.#bodyBytes, KEPT_BYTES);
    const result: AttemptResult = {
      durationMs: Math.round(performance.now() - this.#startedAt),
      statusCode,
      error: failure?.error ?? null,
      errorMessage: failure?.message ?? null,
      responseBody: this.#chunks === null || keptBytes === 0 ? null : Buffer.concat(this.#chunks, keptBytes),
      retryAfterMs: this.#retryAfterMs,
    };
    if (this.#reusedAndUnanswered && result.error === 'connection_reset') result.staleConnection = true;
    this.done(result);
  }
}

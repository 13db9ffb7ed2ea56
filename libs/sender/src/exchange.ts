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
/** A socket that the receiver was already closing fails within one round trip. A later failure is the receiver's. */
const STALE_SOCKET_MS = 1000;

/** One request and its response, under one deadline. It calls `done` exactly once. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #startedAt = performance.now();
  readonly #deadline: NodeJS.Timeout;
  #bodyGrace: NodeJS.Timeout | undefined;
  #connection: Connection;
  #bytesReadBefore = 0;
  #statusCode: number | null = null;
  #retryAfterMs: number | null = null;
  #chunks: Buffer[] | null = null;
  #bodyBytes = 0;
  #finished = false;

  constructor(
    private readonly pool: ConnectionPool,
    private readonly request: Dispatcher.DispatchOptions & { origin: string },
    timeoutMs: number,
    private readonly done: (result: AttemptResult) => void,
  ) {
    this.#connection = pool.take(request.origin);
    this.#deadline = setTimeout(() => this.abort(timeoutFailure(this.#connection.stage, timeoutMs)), timeoutMs);
  }

  start(): void {
    this.#bytesReadBefore = this.#connection.bytesRead;
    this.#connection.dispatch(this.request, this);
  }

  /** Ends the exchange now and drops its socket. A status that has already arrived stands. */
  abort(failure: Failure | null): void {
    if (this.#finished) return;
    this.#finish(failure);
    this.#connection.destroy();
  }

  /** undici may have replaced a closed socket since `start`. */
  onRequestStart(): void {
    this.#bytesReadBefore = this.#connection.bytesRead;
  }

  onResponseStart(_: unknown, statusCode: number, headers: Record<string, string | string[] | undefined>): void {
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
    if (failure.error !== 'connection_reset' || !this.#metClosingSocket()) return this.abort(failure);

    // This happens once at most, since the new socket has no earlier response behind it.
    this.#connection.destroy();
    this.#connection = this.pool.open(this.request.origin);
    this.start();
  }

  /** The socket had carried an earlier response, and ended at once without a byte of this one. */
  #metClosingSocket(): boolean {
    return (
      this.#bytesReadBefore > 0 &&
      this.#connection.bytesRead === this.#bytesReadBefore &&
      performance.now() - this.#startedAt < STALE_SOCKET_MS
    );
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
    this.done(result);
  }
}

export const ATTEMPT_ERRORS = [
  'http_status',
  'timeout',
  'connection_refused',
  'connection_reset',
  'dns',
  'tls',
  'blocked_address',
  'invalid_response',
  'auth',
  'other',
] as const;

export type AttemptError = (typeof ATTEMPT_ERRORS)[number];

export interface AttemptResult {
  /** Whole milliseconds from the start of the attempt to its end. */
  durationMs: number;
  statusCode: number | null;
  /** Null when the attempt succeeded. */
  error: AttemptError | null;
  /** Kept in history for ever, so it never holds a path, a query, credentials or free text from a server. */
  errorMessage: string | null;
  /** The first 4 KiB of the response, or null when it had no body. */
  responseBody: Buffer | null;
  /** The wait that a 429 or 503 asked for. The retry rules cap it. */
  retryAfterMs: number | null;
  /**
   * A reused connection died before one byte of an answer: most likely the receiver closed it as idle while the request
   * was on its way. The error is then `connection_reset`. The request was written, so it may have been acted on.
   */
  staleConnection?: true;
  /** The receiver answered 401 to an OAuth access token, which has been dropped. */
  tokenRefused?: true;
  /** The error is `auth` because the token request hung. */
  tokenTimedOut?: true;
  /** The server's certificate is from no authority that was trusted, so nothing was sent. */
  untrusted?: true;
  /**
   * The egress proxy failed, as `errorMessage` says, and the result is not the receiver's. The request either never left,
   * or was `interrupted` and may have arrived.
   */
  proxyFault?: 'unsent' | 'interrupted';
}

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
  /** The digest of the body that was signed, if a template or the kind of destination reshaped it. */
  sentSha256?: string;
  /** The wait that a 429 or 503 asked for. The retry rules cap it. */
  retryAfterMs: number | null;
  /**
   * A reused connection died before one byte of an answer, or gave a 408: most likely the receiver closed it as idle while
   * the request was on its way. The request was written, so it may have been acted on.
   */
  staleConnection?: true;
  /** The receiver answered 403 over TLS 1.3 without having asked for the client certificate. Try `Attempt.overTls12`. */
  needsTls12?: true;
  /** The receiver answered 401 to an OAuth access token, which has been dropped. */
  tokenRefused?: true;
  /** The error is `auth` because the token request hung. */
  tokenTimedOut?: true;
  /** The server's certificate is from no authority that was trusted, so nothing was sent. */
  untrusted?: true;
  /** The host was never reached, at a step where the fault may be ours as well as the receiver's. */
  stoppedAt?: 'resolving' | 'connecting';
  /** Something of ours failed, as `errorMessage` says, and the result is not the receiver's. */
  ownFault?: OwnFault;
  /** It would have broken `Attempt.rateLimit`, so nothing was sent. */
  deferred?: true;
}

export interface OwnFault {
  /** `resources` are the host's file descriptors, memory and local ports. */
  part: 'proxy' | 'dns' | 'resources';
  /** The request was on its way, and may have arrived. */
  interrupted: boolean;
}

/** How far a connection has come. `authenticating` is the part of the TLS handshake after a cipher has been agreed. */
export type Stage = 'resolving' | 'connecting' | 'handshaking' | 'authenticating' | 'connected';

/** Messages are built from fixed words and error codes alone: a library's message can quote what a receiver sent. */
export interface Failure extends Pick<
  AttemptResult,
  'staleConnection' | 'needsTls12' | 'untrusted' | 'stoppedAt' | 'ownFault' | 'deferred'
> {
  error: AttemptError;
  message: string;
}

export function unanswered({ message, ...marks }: Failure, durationMs: number = 0): AttemptResult {
  return { durationMs, statusCode: null, errorMessage: message, responseBody: null, retryAfterMs: null, ...marks };
}

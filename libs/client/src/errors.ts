import type { FieldError, Problem } from './resources.js';

/** The server answered, and the answer was no. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  /** The RFC 9457 document. When a proxy answered in its own format, one made from the status line. */
  readonly problem: Problem;
  /** The fields that were wrong. Empty unless the input was invalid. */
  readonly errors: FieldError[];
  /** The wait that a `Retry-After` header asked for. */
  readonly retryAfterMs: number | null;

  constructor(problem: Problem, retryAfterMs: number | null = null) {
    super(summarize(problem));
    this.status = problem.status;
    this.problem = problem;
    this.errors = problem.errors ?? [];
    this.retryAfterMs = retryAfterMs;
  }
}

/** No usable answer came. The request may or may not have taken effect: see `Client.withIdempotencyKey`. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

export function describeFieldErrors(errors: readonly FieldError[]): string {
  return errors.map(({ field, message }) => (message.startsWith(field) ? message : `${field}: ${message}`)).join('; ');
}

function summarize({ title, detail = title, errors = [] }: Problem): string {
  const unmentioned = errors.filter(({ message }) => !detail.includes(message));
  return unmentioned.length === 0 ? detail : `${detail} (${describeFieldErrors(unmentioned)})`;
}

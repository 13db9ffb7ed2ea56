import type { AttemptResult } from '../attempt-result.js';
import type { Kind } from './kind.js';

/** Lets a kind say what its provider's answer means. What the sender knows about the connection comes first. */
export function outcomeOf(kind: Kind, result: AttemptResult): AttemptResult {
  const { statusCode, responseBody, staleConnection, needsTls12 } = result;
  if (!kind.failure || statusCode === null || staleConnection || needsTls12) return result;
  const failure = kind.failure(statusCode, responseBody?.toString() ?? '');
  return failure ? { ...result, error: failure.error, errorMessage: failure.message } : result;
}

import { getSystemErrorMap } from 'node:util';
import { ApiError, ConnectionError } from '#client/rest';
import { printable } from './terminal.js';

/** Something that the user can put right. Its message gives the cause and the way out. Exit status 1. */
export class Failure extends Error {}

/** The command line itself is wrong. Exit status 2. */
export class UsageFailure extends Failure {}

/** One line for an error that the user can act on; the stack for one that looks like a fault in this program. */
export function describeFailure(error: unknown): string {
  if (isProgrammingError(error) || (error instanceof Error && process.env.LOG_LEVEL === 'debug')) {
    return error.stack ?? error.message;
  }
  return printable(explain(error));
}

function explain(error: unknown): string {
  if (error instanceof ApiError) {
    const advice = error.status === 401 ? ' Check --key or PDFRELAY_API_KEY.' : '';
    return `${error.message.replace(/\.$/, '')} (HTTP ${error.status}).${advice}`;
  }
  if (error instanceof ConnectionError) return `${error.message} Check --url, and that the server is running.`;
  if (error instanceof AggregateError && error.message === '') return explain(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return 'path' in error && 'errno' in error ? `${String(error.path)}: ${systemCause(error)}.` : error.message;
}

/** The operating system's words for an error, such as "address already in use". */
export function systemCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const known = 'errno' in error && typeof error.errno === 'number' && getSystemErrorMap().get(error.errno);
  return known ? known[1] : error.message;
}

function isProgrammingError(error: unknown): error is Error {
  return error instanceof TypeError || error instanceof ReferenceError || error instanceof RangeError;
}

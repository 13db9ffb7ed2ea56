import pg from 'pg';
import { QueryFailedError } from 'typeorm';
import { errorMessage, UnavailableError } from '../errors.js';

/** The server answers, but would refuse any write. */
export class ReadOnlyError extends Error {}

export function postgresError(error: unknown): pg.DatabaseError | null {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  return cause instanceof pg.DatabaseError ? cause : null;
}

function hasState(error: unknown, states: RegExp): boolean {
  return states.test(postgresError(error)?.code ?? '');
}

/** Postgres refused a value: the same data will fail again, and other data will not. */
export function isRefusedData(error: unknown): boolean {
  return hasState(error, /^(22|54)/);
}

/** A deadlock or a serialisation failure: running the whole transaction again cures it. */
export function isContention(error: unknown): boolean {
  return hasState(error, /^40/);
}

/** The server is going away, out of resources, read-only after a failover, or ended a wait that took too long. */
export function isServerTrouble(error: unknown): boolean {
  return error instanceof ReadOnlyError || hasState(error, /^(08|53|57|58|25006|25P03|25P04|55P03)/);
}

/** The server's trouble, or the network's: a container that is not running yet may not even have a name or a socket. */
export function isOutage(error: unknown): boolean {
  const network =
    /ECONNRE|ETIMEDOUT|EPIPE|EAI_AGAIN|ENOTFOUND|UNREACH|connect ENOENT|terminated|disconnected|timeout|not queryable/;
  return postgresError(error) ? isServerTrouble(error) : network.test(errorMessage(error));
}

export function unavailable(cause: unknown): UnavailableError {
  return new UnavailableError(`the database is unavailable: ${errorMessage(cause)}`, { cause });
}

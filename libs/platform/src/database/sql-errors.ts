import pg from 'pg';
import { QueryFailedError } from 'typeorm';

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
  return hasState(error, /^(08|53|57|58|25006|25P03|55P03)/);
}

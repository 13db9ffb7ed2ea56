import { postgresError } from '#platform';

/** The SQLSTATE that the function `assume` raises. */
const WRONG_ASSUMPTION = 'WA001';

/**
 * SQL that fails its transaction unless `condition` is true. A command that works from what it has in memory sends
 * this along with its writes, and so needs no round trip to read first.
 */
export function assume(condition: string, what: string): string {
  return `assume(${condition}, '${what}')`;
}

export function isWrongAssumption(error: unknown): boolean {
  return postgresError(error)?.code === WRONG_ASSUMPTION;
}

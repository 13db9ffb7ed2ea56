import { pathStep } from '#event-types/pure';
import type { FieldError } from '#platform/pure';
import { MESSAGE_LIMITS } from './message.js';

interface Fault {
  /** Innermost key first. */
  path: (string | number)[];
  kind: 'nesting' | 'number';
}

function findFault(value: unknown, levelsLeft: number, numbersMatter: boolean): Fault | null {
  if (typeof value === 'number') {
    return numbersMatter && Math.abs(value) > Number.MAX_SAFE_INTEGER ? { path: [], kind: 'number' } : null;
  }
  if (typeof value !== 'object' || value === null) return null;
  if (levelsLeft === 0) return { path: [], kind: 'nesting' };
  const entries: Iterable<[string | number, unknown]> = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, inner] of entries) {
    const fault = findFault(inner, levelsLeft - 1, numbersMatter);
    if (fault) return { path: [...fault.path, key], kind: fault.kind };
  }
  return null;
}

/** A key may be any text, and this name goes into a text column: an odd one is quoted and cut. */
function step(key: string | number): string {
  return typeof key === 'number' ? `[${key}]` : pathStep(key);
}

/** What in `data` could not reach the customer unchanged. `data` itself is the first level of nesting. */
export function findDataFault(data: object): Fault | null {
  return findFault(data, MESSAGE_LIMITS.nesting, true);
}

export function describeDataFault(fault: Fault): FieldError {
  if (fault.kind === 'nesting')
    return { field: 'data', message: `is nested deeper than ${MESSAGE_LIMITS.nesting} levels` };
  return {
    field: `data${fault.path.toReversed().map(step).join('')}`,
    message: `is beyond ±${Number.MAX_SAFE_INTEGER} and could arrive rounded; send it as a string`,
  };
}

/**
 * Matches the path that `describeDataFault` gives, in JavaScript and in Postgres alike. Its keys are part of the
 * payload, so they must go when that is erased.
 */
export const DATA_PATH = {
  pattern: String.raw`data(\.[^ .[]+|\[\d+\]|\["(\\.|[^"\\])*"\])+(?=: is beyond )`,
  standIn: 'a number in data',
} as const;

/** A rejection's reason as history and the log may keep it. */
export function lastingReason(reason: string): string {
  return reason.replace(new RegExp(DATA_PATH.pattern), DATA_PATH.standIn);
}

export function isNestedTooDeep(value: unknown): boolean {
  return findFault(value, MESSAGE_LIMITS.nesting, false) !== null;
}

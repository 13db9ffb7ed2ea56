import { isObject } from '#platform/pure';

/** A query on a webhook's body, in MongoDB's form. */
export type Filter = Record<string, unknown>;

export const FILTER_OPERATORS = [
  '$eq',
  '$ne',
  '$gt',
  '$gte',
  '$lt',
  '$lte',
  '$in',
  '$nin',
  '$exists',
  '$and',
  '$or',
  '$not',
] as const;

const MOST_BYTES = 4096;
const MOST_LEVELS = 16;
const BODY_PATH = /^(event|timestamp|data(\.[^.]+)+)$/s;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** JavaScript gives every object these, so a test of one would not be a test of the message. */
const isInherited = (name: string): boolean => name in Object.prototype || name === 'toJSON';

/**
 * Why a filter cannot be used; undefined if it can. Besides what is not allowed, it refuses what MongoDB takes but
 * would match nothing here, since that would drop every message without a word.
 */
export function filterProblem(filter: Filter): string | undefined {
  const problem = queryProblem(filter, 1);
  if (problem !== undefined) return problem;
  const bytes = Buffer.byteLength(JSON.stringify(filter));
  return bytes > MOST_BYTES ? `is ${bytes} bytes of JSON, and may be at most 4 KiB` : undefined;
}

function isScalar(value: unknown): boolean {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function firstProblem<Item>(items: Item[], problemOf: (item: Item) => string | undefined): string | undefined {
  return items.map(problemOf).find((problem) => problem !== undefined);
}

function quote(name: string): string {
  return JSON.stringify(name.length > 60 ? `${name.slice(0, 60)}…` : name);
}

function misplaced(operator: string, place: string): string {
  return FILTER_OPERATORS.some((known) => known === operator)
    ? `has ${operator} ${place}`
    : `has the operator ${quote(operator)}, which is not one of ${FILTER_OPERATORS.join(', ')}`;
}

function queryProblem(query: Filter, level: number): string | undefined {
  if (level > MOST_LEVELS) return `is nested more than ${MOST_LEVELS} levels deep`;
  const isQuery = (value: unknown): value is Filter => isObject(value) && Object.keys(value).length > 0;
  return firstProblem(Object.entries(query), ([key, value]) => {
    if (key === '$not') return isQuery(value) ? queryProblem(value, level + 1) : 'must give $not a condition';
    if (key === '$and' || key === '$or') {
      if (!Array.isArray(value) || value.length === 0 || !value.every(isQuery))
        return `must give ${key} a list of conditions`;
      return firstProblem(value, (inner) => queryProblem(inner, level + 1));
    }
    if (key.startsWith('$')) return misplaced(key, `with no field: write {"data.pages": {"${key}": …}}`);
    if (!BODY_PATH.test(key)) {
      return `names ${quote(key)}, but a field is event, timestamp, or a path into data with dots, such as data.pages`;
    }
    if (key.split('.').some(isInherited)) return `names ${quote(key)}, which cannot be tested`;
    return testsProblem(quote(key), isObject(value) ? value : { $eq: value }, level + 1);
  });
}

function testsProblem(field: string, tests: Filter, level: number): string | undefined {
  if (level > MOST_LEVELS) return `is nested more than ${MOST_LEVELS} levels deep`;
  if (Object.keys(tests).length === 0) return `gives ${field} no condition`;
  return firstProblem(Object.entries(tests), ([operator, value]) => {
    const unless = (fits: boolean, what: string): string | undefined =>
      fits ? undefined : `must give ${operator} of ${field} ${what}`;
    const isList = Array.isArray(value) && value.every(isScalar);
    switch (operator) {
      case '$eq':
      case '$ne':
        return unless(isScalar(value) || isList, 'a string, a number, true, false, null or a list of those');
      case '$gt':
      case '$gte':
      case '$lt':
      case '$lte':
        // As text it would match no number, and would put "9" after "100".
        if (typeof value === 'string' && NUMBER.test(value)) return unless(false, 'its number without quotes');
        return unless(typeof value === 'string' || Number.isFinite(value), 'a number or a string');
      case '$in':
      case '$nin':
        return unless(isList, 'a list of strings, numbers, true, false or null');
      case '$exists':
        return unless(typeof value === 'boolean', 'true or false');
      case '$not':
        return isObject(value)
          ? testsProblem(field, value, level + 1)
          : unless(false, 'a condition, such as {"$gt": 100}');
      default:
        return operator.startsWith('$')
          ? misplaced(operator, `inside ${field}: put it around whole conditions`)
          : `has ${quote(operator)} inside ${field}: name a nested field with dots, such as data.metadata.team`;
    }
  });
}

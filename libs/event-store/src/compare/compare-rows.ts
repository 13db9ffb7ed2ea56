import { isDeepStrictEqual } from 'node:util';

function same(a: unknown, b: unknown): boolean {
  if (a instanceof Date && b instanceof Date) return a.getTime() === b.getTime();
  return a instanceof Buffer && b instanceof Buffer ? a.equals(b) : a === b || isDeepStrictEqual(a, b);
}

function show(value: unknown): string {
  return value instanceof Buffer ? value.toString('hex') : JSON.stringify(value);
}

/** How a stored row differs from the one that the events give, as the end of a sentence; null if it does not. */
export function difference<Row extends object>(expected: Row | null, stored: Row | undefined): string | null {
  if (!expected) return stored ? 'has no basis in the events' : null;
  if (!stored) return 'is missing';
  let found: string | null = null;
  for (const column in expected) {
    if (same(expected[column], stored[column])) continue;
    const clause = `${column} ${show(stored[column])}, where the events give ${show(expected[column])}`;
    found = found === null ? `has ${clause}` : `${found}; ${clause}`;
  }
  return found;
}

/** Rows by their id, with `uuid` columns in bare hex, as the row builders write them. */
export function byId<Row extends Record<Id | Uuid, string | null>, Id extends string, Uuid extends string>(
  rows: readonly Row[],
  id: Id,
  otherUuids: readonly Uuid[],
): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const row of rows) {
    const uuids: Record<Id | Uuid, string | null> = row;
    for (const column of [id, ...otherUuids]) uuids[column] &&= uuids[column].replaceAll('-', '');
    found.set(uuids[id] ?? '', row);
  }
  return found;
}

export interface WrongRow<Row> {
  id: string;
  /** Null for a row that should not be there. */
  expected: Row | null;
  /** As `difference` gives it. */
  found: string;
}

/** The rows that differ from those that the events give, are missing, or have no basis in the events. */
export function findWrongRows<Row extends object>(
  expected: ReadonlyMap<string, Row>,
  stored: ReadonlyMap<string, Row>,
  passedOver?: ReadonlySet<string>,
): WrongRow<Row>[] {
  return [...new Set([...expected.keys(), ...stored.keys()])].flatMap((id) => {
    const found = !passedOver?.has(id) && difference(expected.get(id) ?? null, stored.get(id));
    return found ? { id, expected: expected.get(id) ?? null, found } : [];
  });
}

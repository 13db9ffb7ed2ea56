import { isDeepStrictEqual } from 'node:util';
import type { FieldError } from '#platform/pure';
import { isNestedTooDeep } from './check-data.js';
import { parseTimestamp } from './timestamp.js';

export type Fields = Record<string, unknown>;

/** The top-level fields of a message. Any other is ignored. */
export const KNOWN_FIELDS: ReadonlySet<string> = new Set([
  'event',
  'account_id',
  'data',
  'id',
  'timestamp',
  'webhook_url',
  'item_events',
  'batch_size',
]);

const MOST_REMARKS = 8;
/** Warnings and errors are kept in history and quote the name, so only a short one counts as a spelling. */
const PLAIN_NAME = /^[A-Za-z _.-]{1,32}$/;

export const lettersOf = (name: string): string => name.replace(/[ _.-]/g, '').toLowerCase();
const KNOWN_BY_LETTERS = new Map([...KNOWN_FIELDS].map((name) => [lettersOf(name), name]));

/** The known field that a name spells, in whatever letter case and with whatever separators. */
function fieldSpeltBy(name: string): string | undefined {
  return PLAIN_NAME.test(name) ? KNOWN_BY_LETTERS.get(lettersOf(name)) : undefined;
}

/** Adds those of `standIns` that `given` has in no spelling. */
export function withStandIns(given: Fields, standIns: Fields): Fields {
  const named = new Set(Object.keys(given).map(fieldSpeltBy));
  return { ...Object.fromEntries(Object.entries(standIns).filter(([name]) => !named.has(name))), ...given };
}

function isLeftOut(field: string, value: unknown): boolean {
  return (value ?? null) === null || (field === 'webhook_url' && typeof value === 'string' && value.trim() === '');
}

const isSame = (one: unknown, other: unknown): boolean => !isNestedTooDeep(one) && isDeepStrictEqual(one, other);

/** Why a message that is complete in the exact spellings does not take this other spelling of a field. */
function reasonToIgnore(field: string, value: unknown, isTaken: boolean): string | null {
  if (field === 'id') return 'was ignored, and decides no duplicate: for that, name it id';
  if (field !== 'timestamp') return null;
  if (isTaken) return 'was ignored in favour of timestamp';
  return typeof value === 'string' && parseTimestamp(value).ok ? null : 'was ignored, as it is no valid timestamp';
}

export interface Respelt {
  /** Each known field under its exact name. */
  fields: Fields;
  /** Spellings of one field with different values. `field` is the later spelling, and `first` the other. */
  conflicts: { field: string; first: string }[];
  warnings: FieldError[];
}

/**
 * Reads `webhookUrl` as `webhook_url`, and so on. In a message that `isComplete` in the exact spellings, `ID` and
 * `Timestamp` may be the producer's own fields: the first would change a dedup key that is stored already, and
 * neither may get the message rejected.
 */
export function respell(given: Fields, isComplete = false): Respelt {
  const respelt: Respelt = { fields: given, conflicts: [], warnings: [] };
  let spellings: Map<string, string> | undefined;
  for (const name of Object.keys(given)) {
    const field = KNOWN_FIELDS.has(name) ? undefined : fieldSpeltBy(name);
    if (field === undefined) continue;
    const [value, earlier] = [given[name], respelt.fields[field]];
    if (isLeftOut(field, value) || isSame(value, earlier)) continue;
    const isTaken = !isLeftOut(field, earlier);
    const message = isComplete ? reasonToIgnore(field, value, isTaken) : null;
    if (respelt.conflicts.length < MOST_REMARKS && isTaken && !message) {
      respelt.conflicts.push({ field: name, first: spellings?.get(field) ?? field });
    }
    if (respelt.warnings.length < MOST_REMARKS && message) respelt.warnings.push({ field: name, message });
    if (isTaken || message) continue;
    respelt.fields = { ...respelt.fields, [field]: value };
    delete respelt.fields[name];
    (spellings ??= new Map()).set(field, name);
  }
  return respelt;
}

import type { FieldError } from '#platform/pure';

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

const MOST_WARNINGS = 8;
/** A warning is kept in history and quotes the name, so only short names of letters and separators get one. */
const PLAIN_NAME = /^[A-Za-z _.-]{1,32}$/;

const lettersOf = (name: string): string => name.replace(/[ _.-]/g, '').toLowerCase();
const KNOWN_BY_LETTERS = new Map([...KNOWN_FIELDS].map((name) => [lettersOf(name), name]));

/** A warning for each of these unknown names that is a known one in other letter case or with other separators. */
export function warnOfMisspelt(unknownNames: readonly string[]): FieldError[] {
  const warnings: FieldError[] = [];
  for (const field of unknownNames) {
    const meant = PLAIN_NAME.test(field) ? KNOWN_BY_LETTERS.get(lettersOf(field)) : undefined;
    if (meant) warnings.push({ field, message: `is not a known field and was ignored: did you mean ${meant}?` });
    if (warnings.length === MOST_WARNINGS) break;
  }
  return warnings;
}

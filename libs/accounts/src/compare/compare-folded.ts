import { isDeepStrictEqual } from 'node:util';
import { difference, type Envelope } from '#event-store';
import type { Cipher } from '#platform';

/** What history keeps of a sealed value, given that value. */
export type Summarise = (plain: string) => unknown;

/** All that history keeps of a secret is that there is one. */
export const A_SECRET = 'a secret';

export const SECRET_SUMMARIES = { secret: () => A_SECRET, previous_secret: () => A_SECRET };

/**
 * How a sealed value differs from the summary that the events give, as the end of a sentence that quotes nothing of
 * it. Without the cipher, only its presence can be checked.
 */
export function sealedDifference(
  what: string,
  told: unknown,
  sealed: unknown,
  summarise: Summarise,
  cipher: Cipher | null,
): string[] {
  if (!(sealed instanceof Buffer)) return told === null ? [] : [`lacks its ${what}`];
  if (told === null) return [`has a value for ${what}, where the events give none`];
  if (!cipher) return [];
  const plain = cipher.tryOpen(sealed)?.toString();
  if (plain === undefined) return [`has a value for ${what} that does not decrypt`];
  try {
    if (isDeepStrictEqual(summarise(plain), told)) return [];
  } catch {
    // Another column's sealed value decrypts, but is not of this column's form.
  }
  return [`has another value for ${what} than the events give`];
}

/** How a stored row differs from the fold of its events, which has a summary in each column of `summaries`. */
export function foldedDifferences(
  folded: object,
  stored: object,
  events: readonly Envelope[],
  summaries: Record<string, Summarise>,
  cipher: Cipher | null,
): string[] {
  const row: Record<string, unknown> = { ...stored };
  const plain: Record<string, unknown> = {};
  const found: string[] = [];
  for (const [column, told] of Object.entries(folded)) {
    const summarise = summaries[column];
    if (summarise) found.push(...sealedDifference(column, told, row[column], summarise, cipher));
    else if (!isTimeOfEarlierCommand(column, told, row[column], events)) plain[column] = told;
  }
  return [difference(plain, row) ?? [], found].flat();
}

/**
 * A command that began before its stream's previous event gives its own event that one's time. Rows of storage formats
 * 1 and 2 hold the command's earlier time in these columns.
 */
function isTimeOfEarlierCommand(column: string, told: unknown, stored: unknown, events: readonly Envelope[]): boolean {
  if (!['resumed_at', 'deleted_at', 'closed_at', 'erased_at'].includes(column)) return false;
  if (!(told instanceof Date && stored instanceof Date && stored < told)) return false;
  return events.filter(({ occurredAt }) => occurredAt.getTime() === told.getTime()).length > 1;
}

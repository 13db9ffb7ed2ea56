import type { Cipher } from '#platform';

/** For each sealed column of a table: what history keeps of a value, given that value. */
export type Summaries<Column extends string> = Record<Column, (plain: string) => string>;

/** All that history keeps of a secret is that there is one. */
export const A_SECRET = 'a secret';

function summaryOf(plain: string, summarise: (plain: string) => string): string | null {
  try {
    return summarise(plain);
  } catch {
    // Another column's sealed value decrypts, but is not of this column's form.
    return null;
  }
}

/**
 * How a sealed value differs from the summary that the events give, as the end of a sentence that quotes nothing of
 * it. Without the cipher, only its presence can be checked.
 */
export function sealedDifference(
  what: string,
  told: string | null,
  sealed: Buffer | null,
  summarise: (plain: string) => string,
  cipher: Cipher | null,
): string[] {
  if (sealed === null) return told === null ? [] : [`lacks its ${what}`];
  if (told === null) return [`has a value for ${what}, where the events give none`];
  if (!cipher) return [];
  const plain = cipher.tryOpen(sealed)?.toString();
  if (plain === undefined) return [`has a value for ${what} that does not decrypt`];
  return summaryOf(plain, summarise) === told ? [] : [`has another value for ${what} than the events give`];
}

export function sealedDifferences<Column extends string>(
  summaries: Summaries<Column>,
  told: Record<NoInfer<Column>, string | null>,
  stored: Record<NoInfer<Column>, Buffer | null>,
  cipher: Cipher | null,
): string[] {
  const found: string[] = [];
  for (const column in summaries) {
    found.push(...sealedDifference(column, told[column], stored[column], summaries[column], cipher));
  }
  return found;
}

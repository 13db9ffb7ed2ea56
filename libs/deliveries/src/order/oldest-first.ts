import { ENDPOINTS } from '#accounts';
import type { Session } from '#platform';

/**
 * Turns round pages that come newest first. Calls that send many messages again walk them that way, and an ordered
 * endpoint must get the oldest first. All the pages are held in memory meanwhile.
 */
export async function* oldestFirst(pages: AsyncIterable<string[]>): AsyncGenerator<string[]> {
  const all: string[][] = [];
  for await (const page of pages) all.push(page);
  for (const page of all.reverse()) yield page.toReversed();
}

/** Of this account, or without one, of any. */
export async function hasOrderedEndpoint(session: Session, accountId: string | undefined): Promise<boolean> {
  const text = `SELECT FROM ${ENDPOINTS} AS e WHERE ordered AND enabled AND ($1::text IS NULL OR account_id = $1) LIMIT 1`;
  return (await session.query(text, [accountId])).length > 0;
}

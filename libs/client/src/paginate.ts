import type { Page } from './resources.js';

/**
 * Every item of a list, fetching each page when the last one has been used up.
 *
 *     for await (const delivery of paginate((cursor) => client.listDeliveries('acct_42', { cursor }))) …
 */
export async function* paginate<Item>(load: (cursor: string | undefined) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await load(cursor);
    yield* page.data;
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined);
}

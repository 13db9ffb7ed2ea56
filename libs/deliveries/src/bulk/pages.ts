/** Walks a list of ids. `read` gives the page after a cursor, which is the last id of the page before. */
export async function* pagesOf(read: (cursor: string | undefined) => Promise<string[]>): AsyncGenerator<string[]> {
  for (let ids = await read(undefined); ids.length > 0; ids = await read(ids.at(-1))) yield ids;
}

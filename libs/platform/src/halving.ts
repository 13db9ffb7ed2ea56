export interface Halving<Item, Result> {
  work: (items: Item[]) => Promise<Result[]>;
  /** Whether fewer items might not fail like this. Any other error is passed on. */
  isCausedByItems: (error: unknown) => boolean;
  /** The result for an item that fails even alone. */
  setAside: (item: Item, error: unknown) => Result;
}

/** Keeps one bad item from failing the rest: halves the array until the culprit stands alone. */
export async function halving<Item, Result>(items: Item[], how: Halving<Item, Result>): Promise<Result[]> {
  try {
    return await how.work(items);
  } catch (error) {
    if (!how.isCausedByItems(error)) throw error;
    if (items.length <= 1) return items.map((item) => how.setAside(item, error));
    const middle = items.length >> 1;
    return [...(await halving(items.slice(0, middle), how)), ...(await halving(items.slice(middle), how))];
  }
}

interface Waiting<Item, Result> {
  items: readonly Item[];
  resolve: (results: Result[]) => void;
  reject: (error: unknown) => void;
}

export interface BatcherLimits {
  /** Calls are joined up to this many items. A single call is never split. */
  size: number;
  /** Most batches under way at once. */
  concurrency: number;
}

/**
 * Joins calls that arrive while earlier ones are under way. There is no timer: a lone call starts in
 * the same turn of the event loop, and batches grow only as large as the load makes them.
 */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private waitingItems = 0;
  private running = 0;
  private scheduled = false;

  /** `work` gives one result for each item, in the same order. */
  constructor(
    private readonly limits: BatcherLimits,
    private readonly work: (items: Item[]) => Promise<Result[]>,
  ) {}

  /** Not yet part of a batch. */
  get itemsWaiting(): number {
    return this.waitingItems;
  }

  add(items: readonly Item[]): Promise<Result[]> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ items, resolve, reject });
      this.waitingItems += items.length;
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled || this.waiting.length === 0 || this.running >= this.limits.concurrency) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      void this.run(this.take());
      this.schedule();
    });
  }

  private take(): Waiting<Item, Result>[] {
    let size = 0;
    const overflow = this.waiting.findIndex((call, i) => (size += call.items.length) > this.limits.size && i > 0);
    return this.waiting.splice(0, overflow === -1 ? this.waiting.length : overflow);
  }

  private async run(calls: Waiting<Item, Result>[]): Promise<void> {
    const items = calls.flatMap((call) => call.items);
    this.waitingItems -= items.length;
    this.running++;
    try {
      const results = await this.work(items);
      let start = 0;
      for (const call of calls) call.resolve(results.slice(start, (start += call.items.length)));
    } catch (error) {
      for (const call of calls) call.reject(error);
    } finally {
      this.running--;
      this.schedule();
    }
  }
}

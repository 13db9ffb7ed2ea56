import { Injectable } from '@nestjs/common';
import { Clock } from '#platform';
import type { Pass } from '../compare/section.js';
import { EventStore, type Append } from '../event-store.js';
import { BulkRequest } from './bulk.dto.js';

/** Few enough that whoever waits for the same locks hardly notices. */
export const CHUNK = 500;

/** What to select, and what to do with it. Neither `chunks` nor `plan` may take in what came about after `asOf`. */
export interface BulkAction<Item, Step> {
  /** The candidates, each once. What the action changes must not make one appear again. */
  chunks(asOf: Date): AsyncIterable<Item[]>;
  /** Decides, and changes nothing. */
  plan(pass: Pass, items: Item[], asOf: Date): Promise<Step[]>;
  apply(tx: Append, steps: Step[]): Promise<void> | void;
  /** Sees each step once it is committed, or in a dry run, planned. */
  onStep?(step: Step): void;
}

export interface BulkRun extends Partial<BulkRequest> {
  /** Ends the walk after the chunk that is under way. */
  stop?: AbortSignal;
}

export interface BulkCount {
  count: number;
  /** Only from a dry run. */
  as_of?: Date;
}

/** Walks a list of ids. `read` gives the page after a cursor, which is the last id of the page before. */
export async function* pagesOf(read: (cursor: string | undefined) => Promise<string[]>): AsyncGenerator<string[]> {
  for (let ids = await read(undefined); ids.length > 0; ids = await read(ids.at(-1))) yield ids;
}

/** Does work of any size, one short transaction a chunk. If it is cut short, what it did stands. */
@Injectable()
export class BulkWalk {
  constructor(
    private readonly store: EventStore,
    private readonly clock: Clock,
  ) {}

  run<Item, Step>(action: BulkAction<Item, Step>, run: BulkRun = {}): Promise<BulkCount> {
    return this.over(
      (asOf) => action.chunks(asOf),
      run,
      async (items, asOf) => {
        const steps = await this.store.write(async (tx) => {
          const planned = await action.plan({ tx, locking: !run.dry_run }, items, asOf);
          if (!run.dry_run && planned.length > 0) await action.apply(tx, planned);
          return planned;
        });
        for (const step of steps) action.onStep?.(step);
        return steps.length;
      },
    );
  }

  /** For an action that must begin its transactions itself. `act` gives how many of the chunk it acted on. */
  async over<Item>(
    chunks: (asOf: Date) => AsyncIterable<Item[]>,
    { dry_run: dryRun, as_of: asOf = this.clock.now(), stop }: BulkRun,
    act: (items: Item[], asOf: Date) => Promise<number>,
  ): Promise<BulkCount> {
    let count = 0;
    for await (const items of chunks(asOf)) {
      if (stop?.aborted) break;
      if (items.length > 0) count += await act(items, asOf);
    }
    return { count, as_of: dryRun ? asOf : undefined };
  }

  /** For work that finds its own next chunk under its locks. Adds up what `step` gives, until that is 0. */
  async drain(step: (tx: Append) => Promise<number>, stop?: AbortSignal): Promise<number> {
    let count = 0;
    for (let done = 1; done > 0 && !stop?.aborted; count += done) done = await this.store.write(step);
    return count;
  }
}

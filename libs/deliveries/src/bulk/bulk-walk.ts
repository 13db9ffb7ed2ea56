import { Injectable } from '@nestjs/common';
import { EventStore, type Append, type Pass } from '#event-store';
import { Clock } from '#platform';
import type { BulkRequest } from './bulk.dto.js';

/** Few enough that whoever waits for the same locks hardly notices. */
export const CHUNK = 500;

/** What to select, and what to do with it. Neither `chunks` nor `plan` may take in what came about after `asOf`. */
export interface BulkAction<Item, Step> {
  /** The candidates, each once. What the action changes must not make one appear again. */
  chunks(asOf: Date): AsyncIterable<Item[]>;
  /** Decides, and changes nothing. */
  plan(pass: Pass, items: Item[], asOf: Date): Promise<Step[]>;
  apply(tx: Append, steps: Step[]): Promise<void> | void;
}

export interface BulkCount {
  count: number;
  /** Only from a dry run. */
  as_of?: Date;
}

/** Runs a bulk action, one transaction a chunk. If it is cut short, what it did stands. */
@Injectable()
export class BulkWalk {
  constructor(
    private readonly store: EventStore,
    private readonly clock: Clock,
  ) {}

  /** `onStep` sees each step once it is committed, or in a dry run, planned. */
  async run<Item, Step>(
    action: BulkAction<Item, Step>,
    { dry_run: dryRun, as_of: asOf = this.clock.now() }: BulkRequest,
    onStep: (step: Step) => void = () => undefined,
  ): Promise<BulkCount> {
    let count = 0;
    for await (const items of action.chunks(asOf)) {
      if (items.length === 0) continue;
      const steps = await this.store.write(async (tx) => {
        const planned = await action.plan({ tx, locking: !dryRun }, items, asOf);
        if (!dryRun && planned.length > 0) await action.apply(tx, planned);
        return planned;
      });
      steps.forEach(onStep);
      count += steps.length;
    }
    return { count, as_of: dryRun ? asOf : undefined };
  }
}

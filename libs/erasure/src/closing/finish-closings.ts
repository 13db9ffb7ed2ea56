import { Injectable } from '@nestjs/common';
import { EventStore } from '#event-store';
import { Database, Log, Metrics, Tasks, UnavailableError } from '#platform';
import { findDueClosings, oldestClosingSeconds } from './closing-rows.js';
import { eraseNextChunk } from './erase-next-chunk.js';

/** Goes on with the erasure of closed accounts, a chunk of each in turn, until nothing is left of them. */
@Injectable()
export class FinishClosings {
  constructor(
    private readonly store: EventStore,
    private readonly database: Database,
    private readonly log: Log,
    tasks: Tasks,
    metrics: Metrics,
  ) {
    tasks.add({ name: 'closing accounts', every: 1000, step: (stop) => this.run(stop) });
    const age = metrics.gauge('closing_age_seconds', 'How long ago the oldest account not yet erased was closed.');
    metrics.sample(async () => [[age, await oldestClosingSeconds(database)]]);
  }

  private async run(stop: AbortSignal): Promise<void> {
    const failed = new Set<string>();
    for (let more = true; more && !stop.aborted;) {
      more = false;
      for (const accountId of await findDueClosings(this.database)) {
        if (failed.has(accountId) || stop.aborted) continue;
        try {
          if (await this.store.write((tx) => eraseNextChunk(tx, accountId, 'skip'))) more = true;
        } catch (error) {
          if (error instanceof UnavailableError) throw error;
          // One account that cannot be erased must not hold up the others.
          failed.add(accountId);
          this.log.error({ account_id: accountId, err: error }, 'a closed account cannot be erased');
        }
      }
    }
  }
}

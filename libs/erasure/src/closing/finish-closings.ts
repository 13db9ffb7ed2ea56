import { Injectable } from '@nestjs/common';
import { BulkWalk } from '#event-store';
import { Database, Log, Metrics, Tasks, UnavailableError } from '#platform';
import { findDueClosings, oldestClosingSeconds } from './closing-rows.js';
import { eraseFor } from './erase-next-chunk.js';

const TURN_MS = 500;

/** Goes on with the erasure of closed accounts, each in turn, until nothing is left of them. */
@Injectable()
export class FinishClosings {
  constructor(
    private readonly walk: BulkWalk,
    private readonly database: Database,
    private readonly log: Log,
    tasks: Tasks,
    metrics: Metrics,
  ) {
    tasks.add({ name: 'closing accounts', every: 1000, step: (stop) => this.giveTurns(stop) });
    const age = metrics.gauge('closing_age_seconds', 'How long ago the oldest account not yet erased was closed.');
    metrics.sample(async () => [[age, await oldestClosingSeconds(database)]]);
  }

  private async giveTurns(stop: AbortSignal): Promise<boolean> {
    let more = false;
    for (const accountId of await findDueClosings(this.database)) {
      try {
        if (!stop.aborted && (await eraseFor(TURN_MS, this.walk, accountId, 'skip'))) more = true;
      } catch (error) {
        if (error instanceof UnavailableError) throw error;
        // One account that cannot be erased must not hold up the others.
        this.log.error({ account_id: accountId, err: error }, 'a closed account cannot be erased');
      }
    }
    return more;
  }
}

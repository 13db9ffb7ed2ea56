import { Injectable, Module } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Database, Tasks } from '#platform';
import { countOldAttempts } from './recount-attempts.js';
import { rollUpChanges, StatsChanged } from './stats-changes.js';

/** With nothing new in this process, it still looks this often for changes that another process left behind. */
const LEFTOVERS_EVERY_MS = 60_000;

/** Keeps `stats_changes` short, since every read of the statistics goes through it. */
@EventsHandler(StatsChanged)
class StatsRollUp implements IEventHandler<StatsChanged> {
  private dueAt = 0;

  constructor(database: Database, tasks: Tasks) {
    tasks.add({
      name: 'statistics',
      every: 1000,
      when: () => performance.now() >= this.dueAt,
      step: async (stop) => {
        this.dueAt = performance.now() + LEFTOVERS_EVERY_MS;
        for (let step = { more: true, last: 0 }; step.more && !stop.aborted;) {
          step = await rollUpChanges(database, step.last);
        }
      },
    });
  }

  handle(): void {
    this.dueAt = 0;
  }
}

/** After an upgrade from storage format 1, counts the attempts in its history. Processes share the work. */
@Injectable()
class OldAttemptsCounter {
  private done = false;

  constructor(database: Database, tasks: Tasks) {
    tasks.add({
      name: 'counting old attempts',
      every: 5000,
      runsAtStart: true,
      when: () => !this.done,
      step: async () => {
        const progress = await countOldAttempts(database);
        this.done = progress === 'done';
        return progress === 'counted';
      },
    });
  }
}

/** In every role, since each changes deliveries. */
@Module({ providers: [StatsRollUp, OldAttemptsCounter] })
export class StatsModule {}

import { Module } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Database, Tasks } from '#platform';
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

/** In every role, since each changes deliveries. */
@Module({ providers: [StatsRollUp] })
export class StatsModule {}

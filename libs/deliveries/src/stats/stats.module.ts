import { Module, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { Database, Log, Routine } from '#platform';
import { rollUpChanges, StatsChanged } from './stats-changes.js';

/** With nothing new in this process, it still looks this often for changes that another process left behind. */
const LEFTOVERS_EVERY_MS = 60_000;

/** Keeps `stats_changes` short, since every read of the statistics goes through it. */
@EventsHandler(StatsChanged)
class StatsRollUp implements IEventHandler<StatsChanged>, OnModuleDestroy {
  private readonly routine: Routine;
  private dueAt = 0;

  constructor(database: Database, log: Log) {
    this.routine = new Routine('statistics', log, async () => {
      this.dueAt = performance.now() + LEFTOVERS_EVERY_MS;
      for (let step = { more: true, last: 0 }; step.more && !this.routine.stopped;) {
        step = await rollUpChanges(database, step.last);
      }
    });
  }

  handle(): void {
    this.dueAt = 0;
  }

  @Interval(1000)
  tick(): void {
    if (performance.now() >= this.dueAt) this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }
}

/** In every role, since each changes deliveries. */
@Module({ providers: [StatsRollUp] })
export class StatsModule {}

import { Injectable, Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { Database, Log, Routine } from '#platform';
import { countOldAttempts } from './recount-attempts.js';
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

/** After an upgrade from storage format 1, counts the attempts in its history. Processes share the work. */
@Injectable()
class OldAttemptsCounter implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routine: Routine;
  private done = false;

  constructor(database: Database, log: Log) {
    this.routine = new Routine('counting old attempts', log, async () => {
      while (!this.routine.stopped) {
        const progress = await countOldAttempts(database);
        this.done = progress === 'done';
        if (progress !== 'counted') return;
      }
    });
  }

  onApplicationBootstrap(): void {
    this.tick();
  }

  @Interval(5000)
  tick(): void {
    if (!this.done) this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }
}

/** In every role, since each changes deliveries. */
@Module({ providers: [StatsRollUp, OldAttemptsCounter] })
export class StatsModule {}

import { Injectable, Module, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { MessagesModule } from '#messages';
import { Database, Log, Metrics, Routine } from '#platform';
import { Alerts } from './alerts.js';
import { compareHealth, isHealthIncomplete } from './compare-health.js';
import { FollowHealth, FollowHealthHandler } from './follow-health.js';

/** Runs whatever the settings say, so that switching alerts on later tells of nothing from the past. */
@Injectable()
class HealthFollower implements OnModuleDestroy {
  private readonly routine: Routine;

  constructor(commandBus: CommandBus, log: Log) {
    this.routine = new Routine('endpoint health', log, async () => {
      while (!this.routine.stopped && (await commandBus.execute(new FollowHealth())));
    });
  }

  @Interval(2000)
  tick(): void {
    this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }
}

/** After an upgrade from storage format 1, rebuilds health once, beside the follower. */
@Injectable()
class HealthCompletion implements OnModuleDestroy {
  private readonly routine: Routine;
  private complete = false;

  constructor(database: Database, log: Log) {
    this.routine = new Routine('completing health', log, async () => {
      this.complete = !(await isHealthIncomplete(database));
      if (this.complete) return;
      log.info({}, 'reading history once, for the causes of failing destinations');
      await compareHealth(database, { repair: true, stopped: () => this.routine.stopped });
    });
  }

  @Interval(2000)
  tick(): void {
    if (!this.complete) this.routine.tick();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }
}

/** Part of the `dispatch` role. It reads history behind the attempts, which therefore pay nothing for it. */
@Module({ imports: [MessagesModule], providers: [Alerts, FollowHealthHandler, HealthFollower, HealthCompletion] })
export class EndpointHealthModule {
  constructor(metrics: Metrics, database: Database) {
    const failing = metrics.gauge(
      'endpoints_failing',
      'Enabled endpoints with a failed delivery and no success since.',
    );
    metrics.sample(async () => {
      const text = `
        SELECT count(*)::int FROM destination_health WHERE exhausted AND failing_since IS NOT NULL AND account_id IS NULL`;
      return (await database.run<{ count: number }>({ text })).map(({ count }) => [failing, count]);
    });
  }
}

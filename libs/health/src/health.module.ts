import { Injectable, Module, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { MessagesModule } from '#messages';
import { Database, Log, Metrics, Routine } from '#platform';
import { Alerts } from './alerts.js';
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

/** Part of the `dispatch` role. It reads history behind the attempts, which therefore pay nothing for it. */
@Module({ imports: [MessagesModule], providers: [Alerts, FollowHealthHandler, HealthFollower] })
export class EndpointHealthModule {
  constructor(metrics: Metrics, database: Database) {
    const failing = metrics.gauge(
      'endpoints_failing',
      'Enabled endpoints with a failed delivery and no success since.',
    );
    metrics.sample(async () => {
      const text = 'SELECT count(*)::int FROM endpoint_health WHERE exhausted AND failing_since IS NOT NULL';
      return (await database.run<{ count: number }>({ text })).map(({ count }) => [failing, count]);
    });
  }
}

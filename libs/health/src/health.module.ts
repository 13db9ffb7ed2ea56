import { Injectable, Module } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { MessagesModule } from '#messages';
import { Database, Metrics, Tasks } from '#platform';
import { Alerts } from './alerts.js';
import { FollowHealth, FollowHealthHandler } from './follow-health.js';

/** Runs whatever the settings say, so that switching alerts on later tells of nothing from the past. */
@Injectable()
class HealthFollower {
  constructor(commandBus: CommandBus, tasks: Tasks) {
    tasks.add({ name: 'endpoint health', every: 2000, step: () => commandBus.execute(new FollowHealth()) });
  }
}

/** Part of the `dispatch` role. It reads history behind the attempts, which therefore pay nothing for it. */
@Module({
  imports: [MessagesModule],
  providers: [Alerts, FollowHealthHandler, HealthFollower],
  exports: [Alerts],
})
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

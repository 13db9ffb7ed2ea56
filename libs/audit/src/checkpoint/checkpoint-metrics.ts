import { Module } from '@nestjs/common';
import { secondsSinceEvent } from '#event-store';
import { Database, Metrics } from '#platform';
import { readTreeState } from './stored-checkpoint.js';

@Module({})
export class CheckpointMetricsModule {
  constructor(metrics: Metrics, database: Database) {
    const events = metrics.gauge('checkpoint_lag_events', 'Events that no checkpoint covers yet.');
    const seconds = metrics.gauge('checkpoint_lag_seconds', 'The age of the first event that no checkpoint covers.');
    metrics.sample(() =>
      database.read(async (session) => {
        const { checkpoint, lastPosition } = await readTreeState(session);
        const age = await secondsSinceEvent(session, checkpoint.size + 1);
        return [
          [events, lastPosition - checkpoint.size],
          [seconds, Math.max(0, age ?? 0)],
        ];
      }),
    );
  }
}

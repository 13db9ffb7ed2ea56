import { Module } from '@nestjs/common';
import { Database, Metrics } from '#platform';
import { readCheckpointLag } from './checkpoint-lag.js';

@Module({})
export class CheckpointMetricsModule {
  constructor(metrics: Metrics, database: Database) {
    const events = metrics.gauge('checkpoint_lag_events', 'Events that no checkpoint covers yet.');
    const seconds = metrics.gauge('checkpoint_lag_seconds', 'The age of the first event that no checkpoint covers.');
    metrics.sample(async () => {
      const lag = await database.read(readCheckpointLag);
      return [
        [events, lag.events],
        [seconds, lag.seconds],
      ];
    });
  }
}

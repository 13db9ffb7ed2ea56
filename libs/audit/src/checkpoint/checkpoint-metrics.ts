import { Module } from '@nestjs/common';
import { Database, Metrics } from '#platform';
import { readTreeState } from './stored-checkpoint.js';

const AGE_OF_EVENT = 'SELECT extract(epoch FROM now() - occurred_at)::float8 AS age FROM events WHERE position = $1';

@Module({})
export class CheckpointMetricsModule {
  constructor(metrics: Metrics, database: Database) {
    const events = metrics.gauge('checkpoint_lag_events', 'Events that no checkpoint covers yet.');
    const seconds = metrics.gauge('checkpoint_lag_seconds', 'The age of the first event that no checkpoint covers.');
    metrics.sample(() =>
      database.read(async (session) => {
        const { checkpoint, lastPosition } = await readTreeState(session);
        const [first] = await session.query<{ age: number }>(AGE_OF_EVENT, [checkpoint.size + 1]);
        return [
          [events, lastPosition - checkpoint.size],
          [seconds, Math.max(0, first?.age ?? 0)],
        ];
      }),
    );
  }
}

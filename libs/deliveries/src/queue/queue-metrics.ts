import { Module } from '@nestjs/common';
import { Database, Metrics } from '#platform';
import { measureQueue } from './measure-queue.js';

/** In every role, so that a queue which no process serves is still seen. */
@Module({})
export class QueueMetricsModule {
  constructor(metrics: Metrics, database: Database) {
    const queued = metrics.gauge('queue_depth', 'Deliveries due now, in flight, or due later.', ['state']);
    const held = metrics.gauge('deliveries_held', 'Deliveries that wait because of a fault on our side.');
    const paused = metrics.gauge('deliveries_paused', 'Deliveries that are due, and wait for the end of a pause.');
    const inLine = metrics.gauge('deliveries_in_line', 'Deliveries that wait for their turn at an ordered endpoint.');
    const age = metrics.gauge('oldest_due_delivery_age_seconds', 'How long the longest-due delivery has been due.');
    metrics.sample(async () => {
      const figures = await database.transaction(measureQueue);
      return [
        [queued, figures.ready, { state: 'ready' }],
        [queued, figures.in_flight, { state: 'in_flight' }],
        [queued, figures.waiting, { state: 'waiting' }],
        [held, figures.held],
        [paused, figures.paused],
        [inLine, figures.in_line],
        [age, figures.oldest_due_seconds],
      ];
    });
  }
}

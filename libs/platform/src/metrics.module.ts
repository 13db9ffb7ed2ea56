import { Global, Module } from '@nestjs/common';
import { DatabaseWatch } from './database/database-watch.js';
import { Metrics } from './metrics.js';
import { Tasks } from './tasks/tasks.js';

/** How a running server reports on itself. Global: each lib's metrics module injects `Metrics`. */
@Global()
@Module({ providers: [Metrics, DatabaseWatch], exports: [Metrics] })
export class MetricsModule {
  constructor(metrics: Metrics, tasks: Tasks) {
    const gauge = metrics.gauge('task_failing', 'Background work that fails, though the database is up.', ['task']);
    metrics.sample(() => {
      const failing = tasks.all.filter((task) => task.isFailing);
      return Promise.resolve(failing.map(({ declaration }) => [gauge, 1, { task: declaration.name }]));
    });
  }
}

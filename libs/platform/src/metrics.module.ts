import { Global, Module } from '@nestjs/common';
import { DatabaseWatch } from './database/database-watch.js';
import { Metrics } from './metrics.js';

/** How a running server reports on itself. Global: each lib's metrics module injects `Metrics`. */
@Global()
@Module({ providers: [Metrics, DatabaseWatch], exports: [Metrics] })
export class MetricsModule {}

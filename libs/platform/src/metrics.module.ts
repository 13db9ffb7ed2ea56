import { Controller, Get, Global, Header, Module } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { DatabaseWatch } from './database/database-watch.js';
import { NotFoundError } from './errors.js';
import { Public } from './http/index.js';
import { Metrics } from './metrics.js';
import { Settings } from './settings/settings.js';

export const METRICS_MOVED = 'Metrics are not served on this port, because METRICS_PORT is set.';

@ApiTags('Health')
@Public()
@Controller('metrics')
class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Header('Content-Type', prometheusContentType)
  @ApiOperation({
    summary: "This process's metrics",
    description:
      'No label names an account, a URL or a job. With `METRICS_PORT` set, they are served only on that port.',
  })
  @ApiOkResponse({
    description: "In Prometheus's text format.",
    content: { 'text/plain': { schema: { type: 'string' } } },
  })
  getMetrics(): Promise<string> {
    if (this.settings.metricsPort !== null) throw new NotFoundError(METRICS_MOVED);
    return this.metrics.text();
  }
}

/** How a running server reports on itself. Global: each lib's metrics module injects `Metrics`. */
@Global()
@Module({ controllers: [MetricsController], providers: [Metrics, DatabaseWatch], exports: [Metrics] })
export class MetricsModule {}

import { Controller, Get, Global, Header, Module } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { DatabaseWatch } from './database/database-watch.js';
import { Public } from './http/index.js';
import { Metrics } from './metrics.js';

@ApiTags('Health')
@Public()
@Controller('metrics')
class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Header('Content-Type', prometheusContentType)
  @ApiOperation({ summary: "This process's metrics", description: 'No label names an account, a URL or a job.' })
  @ApiOkResponse({
    description: "In Prometheus's text format.",
    content: { 'text/plain': { schema: { type: 'string' } } },
  })
  getMetrics(): Promise<string> {
    return this.metrics.text();
  }
}

/** How a running server reports on itself. Global: each lib's metrics module injects `Metrics`. */
@Global()
@Module({ controllers: [MetricsController], providers: [Metrics, DatabaseWatch], exports: [Metrics] })
export class MetricsModule {}

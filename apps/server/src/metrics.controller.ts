import { Controller, Get, Header, Module } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { Allow } from '#access';
import { Metrics } from '#platform';

@ApiTags('Health')
@Controller('metrics')
class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Allow('auditor')
  @Header('Content-Type', prometheusContentType)
  @ApiOperation({
    summary: "This process's metrics",
    description: 'No label names an account, a URL or a job. `METRICS_PORT` serves them without a key.',
  })
  @ApiOkResponse({
    description: "In Prometheus's text format.",
    content: { 'text/plain': { schema: { type: 'string' } } },
  })
  getMetrics(): Promise<string> {
    return this.metrics.text();
  }
}

/** In every role. The figures tell the installation's volume, so on the public port they need a key. */
@Module({ controllers: [MetricsController] })
export class MetricsApiModule {}

import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '#access';
import { Operation } from '#platform';
import { GetOverview } from './get-overview.js';
import { Overview, OverviewQuery } from './overview.dto.js';

@ApiTags('Deliveries')
@Controller('v1/overview')
export class OverviewController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('See the whole installation', {
    returns: Overview,
    description: 'Traffic, backlog, Kafka, failing destinations, and what waits for an operator, over all accounts.',
  })
  getOverview(@Query() { since }: OverviewQuery): Promise<Overview> {
    return this.queries.execute(new GetOverview({ since }));
  }
}

import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, READERS, type AccountCall } from '#access';
import { Operation } from '#platform';
import { FailingDestinationPage, FailingDestinationQuery } from './failing-destination.dto.js';
import { ListAllFailing } from './list-all-failing.js';
import { ListFailingDestinations, MOST_LISTED } from './list-failing-destinations.js';

@ApiTags('Deliveries')
@Controller('v1')
export class FailingDestinationsController {
  constructor(private readonly queries: QueryBus) {}

  @Get('failing-destinations')
  @Allow('auditor', 'support')
  @Operation("List all accounts' failing destinations", {
    returns: FailingDestinationPage,
    description:
      'The endpoints, and the origins of per-request URLs, whose last attempt failed; the most waiting first. ' +
      'It is a few seconds behind the attempts. One whose backlog changes between two pages may be on both or neither.',
  })
  listAllFailingDestinations(@Query() filter: FailingDestinationQuery): Promise<FailingDestinationPage> {
    return this.queries.execute(new ListAllFailing({ filter }));
  }

  @Get('accounts/:account_id/failing-destinations')
  @Allow(...READERS)
  @Operation('List failing destinations', {
    returns: FailingDestinationPage,
    description:
      'The endpoints, and the origins of per-request URLs, whose last attempt failed; the most waiting first. ' +
      'It is a few seconds behind the attempts. An origin leaves the list a day after its last attempt. ' +
      `There is one page, of at most ${MOST_LISTED}: the endpoints, and the origins that failed last.`,
  })
  listFailingDestinations(@Call() call: AccountCall): Promise<FailingDestinationPage> {
    return this.queries.execute(new ListFailingDestinations(call));
  }
}

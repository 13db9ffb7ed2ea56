import { Controller, Get, Param } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, READERS } from '#accounts';
import { Operation } from '#platform';
import { FailingDestinationPage } from './failing-destination.dto.js';
import { ListFailingDestinations, MOST_LISTED } from './list-failing-destinations.js';

@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id/failing-destinations')
export class FailingDestinationsController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Allow(...READERS)
  @Operation('List failing destinations', {
    returns: FailingDestinationPage,
    description:
      'The endpoints, and the origins of per-request URLs, whose last attempt failed; the most waiting first. ' +
      'It is a few seconds behind the attempts. An origin leaves the list a day after its last attempt. ' +
      `There is one page, of at most ${MOST_LISTED}: the endpoints, and the origins that failed last.`,
  })
  listFailingDestinations(@Param('account_id') accountId: string): Promise<FailingDestinationPage> {
    return this.queries.execute(new ListFailingDestinations(accountId));
  }
}

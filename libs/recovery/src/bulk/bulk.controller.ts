import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller, OPERATORS, type CallerKey } from '#access';
import { checkPeriod, Operation } from '#platform';
import {
  Count,
  CrossAccountRetryFilter,
  RecoverRequest,
  Recovery,
  ReplayRequest,
  RetryFilter,
} from '../recovery.dto.js';
import { Recover } from '../undelivered/recover.js';
import { RetryMatching } from './retry-matching.js';
import { SendPeriod } from './send-period.js';

@ApiTags('Deliveries')
@Controller('v1')
export class BulkController {
  constructor(private readonly commands: CommandBus) {}

  @Post('accounts/:account_id/endpoints/:id/recover')
  @Allow(...OPERATORS)
  @Operation('Recover an endpoint', {
    status: 202,
    returns: Recovery,
    description:
      'As `POST …/undelivered/recover` for this endpoint. With `since`, also the messages from then on that it ' +
      'would get today and was never sent.',
    conflict: 'The endpoint is disabled, and this is not a dry run.',
  })
  async recoverEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { since, ...run }: RecoverRequest,
    @Caller() { id: actor }: CallerKey,
  ): Promise<Recovery> {
    if (since) {
      return {
        ...(await this.commands.execute(new SendPeriod('recover', accountId, id, { ...run, since }, actor))),
        since,
      };
    }
    const recovered = await this.commands.execute(new Recover(accountId, { ...run, endpoint_id: id }, actor));
    const { count, paused, filtered, as_of, oldestAt } = recovered;
    return { count, paused, filtered, as_of, since: oldestAt };
  }

  @Post('accounts/:account_id/endpoints/:id/replay')
  @Allow(...OPERATORS)
  @Operation('Send an endpoint the messages of a period', {
    status: 202,
    returns: Count,
    description:
      'A new delivery for each message of the period that the endpoint would get today, and that is owed to it or ' +
      'was never sent to it.',
    conflict: 'The endpoint is disabled, or the account is closed.',
  })
  replayEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() request: ReplayRequest,
    @Caller() caller: CallerKey,
  ): Promise<Count> {
    checkPeriod(request);
    return this.commands.execute(new SendPeriod('replay', accountId, id, request, caller.id));
  }

  @Post('accounts/:account_id/deliveries/retry')
  @Allow(...OPERATORS)
  @Operation('Retry every delivery that matches', {
    status: 202,
    returns: Count,
    description:
      'One extra attempt for each message and destination. Passed over, and not counted, are test sends, what cannot ' +
      'be retried, what is in flight, and what has arrived or was withdrawn, unless `status` names that.',
    conflict: 'The endpoint named is disabled.',
  })
  retryDeliveries(
    @Param('account_id') accountId: string,
    @Body() filter: RetryFilter,
    @Caller() caller: CallerKey,
  ): Promise<Count> {
    return this.commands.execute(new RetryMatching(accountId, filter, caller.id));
  }

  @Post('deliveries/retry')
  @Allow()
  @Operation('Retry every delivery that matches, in all accounts', {
    status: 202,
    returns: Count,
    description:
      "For the time after an outage of the service's own. It passes over the same as an account's bulk retry.",
    conflict: 'The endpoint named is disabled.',
  })
  retryAllDeliveries(@Body() filter: CrossAccountRetryFilter, @Caller() caller: CallerKey): Promise<Count> {
    return this.commands.execute(new RetryMatching(undefined, filter, caller.id));
  }
}

import { Body, Controller, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, Caller, OPERATORS, type AccountCall, type CallerKey, type ItemCall } from '#access';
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
  async recoverEndpoint(@Call() call: ItemCall, @Body() { since, ...run }: RecoverRequest): Promise<Recovery> {
    if (since) {
      const sent = await this.commands.execute(new SendPeriod({ ...call, how: 'recover', request: { ...run, since } }));
      return { ...sent, since };
    }
    const recovered = await this.commands.execute(new Recover({ ...call, scope: { ...run, endpoint_id: call.id } }));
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
  replayEndpoint(@Call() call: ItemCall, @Body() request: ReplayRequest): Promise<Count> {
    checkPeriod(request);
    return this.commands.execute(new SendPeriod({ ...call, how: 'replay', request }));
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
  retryDeliveries(@Call() call: AccountCall, @Body() filter: RetryFilter): Promise<Count> {
    return this.commands.execute(new RetryMatching({ ...call, filter }));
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
    return this.commands.execute(new RetryMatching({ filter, actor: caller.id }));
  }
}

import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller, GetAccount, OPERATORS, type CallerKey } from '#accounts';
import { Count, RetryFilter, RetryMatching } from '#deliveries';
import { findRepeated } from '#messages';
import { checkPeriod, Operation } from '#platform';
import { RecoverEndpoint } from './recover-endpoint.js';
import { RecoverRequest, Recovery } from './recovery.dto.js';

@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id')
export class RecoveryController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('endpoints/:id/recover')
  @Allow(...OPERATORS)
  @Operation('Recover an endpoint from an outage', {
    status: 202,
    returns: Recovery,
    description:
      'Sends, once each, every message since the endpoint began to fail or was disabled that it would get today ' +
      'and has not received: by a retry where a delivery failed or waits, by a new delivery otherwise. ' +
      'Deliveries that were cancelled one by one stay cancelled.',
    conflict: 'The endpoint is disabled, and this is not a dry run.',
  })
  recoverEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { since, dry_run: dryRun }: RecoverRequest,
    @Caller() caller: CallerKey,
  ): Promise<Recovery> {
    return this.commands.execute(new RecoverEndpoint(accountId, id, { since, dryRun, actor: caller.id }));
  }

  @Post('deliveries/retry')
  @Allow(...OPERATORS)
  @Operation('Retry every delivery that matches', {
    status: 202,
    returns: Count,
    description:
      'Each gets one extra attempt. Passed over, and not counted, are those that cannot be retried, those whose ' +
      'manual attempt is due or in flight, and those whose message has since reached the endpoint by another ' +
      'delivery or is on its way there.',
    conflict: 'The endpoint named is disabled.',
  })
  async retryDeliveries(
    @Param('account_id') accountId: string,
    @Body() { endpoint_id: endpointId, dry_run: dryRun, ...filter }: RetryFilter,
    @Caller() caller: CallerKey,
  ): Promise<Count> {
    checkPeriod(filter);
    const options = { actor: caller.id, dryRun, findRepeated };
    const count = await this.commands.execute(new RetryMatching({ ...filter, accountId, endpointId }, options));
    if (count === 0) await this.queries.execute(new GetAccount(accountId));
    return { count };
  }
}

import { Body, Controller, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller, type CallerKey } from '#accounts';
import { Count, CrossAccountRetryFilter, RetryMatching } from '#deliveries';
import { findRepeated } from '#messages';
import { checkPeriod, Operation } from '#platform';

@ApiTags('Deliveries')
@Controller('v1/deliveries/retry')
export class CrossAccountRetryController {
  constructor(private readonly commands: CommandBus) {}

  @Post()
  @Allow()
  @Operation('Retry every delivery that matches, in all accounts', {
    status: 202,
    returns: Count,
    description:
      "For the time after an outage of the service's own. Each gets one extra attempt, and the same deliveries are " +
      "passed over as in an account's bulk retry. A paused destination gets its retries when it is resumed.",
    conflict: 'The endpoint named is disabled.',
  })
  async retryAllDeliveries(
    @Body() { endpoint_id: endpointId, dry_run: dryRun, ...filter }: CrossAccountRetryFilter,
    @Caller() caller: CallerKey,
  ): Promise<Count> {
    checkPeriod(filter);
    const options = { actor: caller.id, dryRun, findRepeated };
    return { count: await this.commands.execute(new RetryMatching({ ...filter, endpointId }, options)) };
  }
}

import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller, OPERATORS, READERS, urlMaskingFor, type CallerKey } from '#accounts';
import { Count, DeliveryPage, DeliveryQuery } from '#deliveries';
import { checkPeriod, Operation } from '#platform';
import { ReplayEndpoint } from '../commands/replay-endpoint.js';
import { ResendMessage } from '../commands/resend-message.js';
import { SendTest } from '../commands/send-test.js';
import { ListDeliveries } from './list-deliveries.js';
import { NewDeliveryId, ReplayRequest, ResendRequest, TestRequest } from './sending.dto.js';

/** The routes about deliveries that need messages: those that make new ones, and the list, with its job filter. */
@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id')
export class SendingController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('deliveries')
  @Allow(...READERS)
  @Operation('List deliveries', { returns: DeliveryPage })
  listDeliveries(
    @Param('account_id') accountId: string,
    @Query() filter: DeliveryQuery,
    @Caller() caller: CallerKey,
  ): Promise<DeliveryPage> {
    return this.queries.execute(new ListDeliveries(accountId, filter, urlMaskingFor(caller.role)));
  }

  @Post('endpoints/:id/test')
  @Allow(...OPERATORS)
  @Operation('Send an endpoint a signed sample', {
    status: 202,
    returns: NewDeliveryId,
    description: 'A real delivery, with `data.test: true` and no automatic retries. It goes out during a pause too.',
    conflict: 'The endpoint is disabled, or the account is closed.',
  })
  async testEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { event }: TestRequest,
    @Caller() caller: CallerKey,
  ): Promise<NewDeliveryId> {
    return { delivery_id: await this.commands.execute(new SendTest(accountId, id, event, caller.id)) };
  }

  @Post('endpoints/:id/replay')
  @Allow(...OPERATORS)
  @Operation('Send an endpoint what it missed', {
    status: 202,
    returns: Count,
    description:
      'A new delivery for each message of the period that the endpoint would get today, unless one to it has ' +
      'succeeded or is still due.',
    conflict: 'The endpoint is disabled, or the account is closed.',
  })
  async replayEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { dry_run: dryRun, ...period }: ReplayRequest,
    @Caller() caller: CallerKey,
  ): Promise<Count> {
    checkPeriod(period);
    return {
      count: await this.commands.execute(new ReplayEndpoint(accountId, id, period, { actor: caller.id, dryRun })),
    };
  }

  @Post('messages/:id/resend')
  @Allow(...OPERATORS)
  @Operation('Send a message to a chosen endpoint', {
    status: 202,
    returns: NewDeliveryId,
    conflict: 'The endpoint is disabled, the account is closed, or the payload is erased.',
  })
  async resendMessage(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { endpoint_id }: ResendRequest,
    @Caller() caller: CallerKey,
  ): Promise<NewDeliveryId> {
    return { delivery_id: await this.commands.execute(new ResendMessage(accountId, id, endpoint_id, caller.id)) };
  }
}

import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, OPERATORS, READERS, type AccountCall, type ItemCall } from '#access';
import { DeliveryPage, DeliveryQuery } from '#deliveries';
import { Operation } from '#platform';
import { SendTest } from '../commands/send-test.js';
import { ListDeliveries } from './list-deliveries.js';
import { NewDeliveryId, TestRequest } from './sending.dto.js';

/** The routes about deliveries that need messages: test sends, and the list, with its job filter. */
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
  listDeliveries(@Call() call: AccountCall, @Query() filter: DeliveryQuery): Promise<DeliveryPage> {
    return this.queries.execute(new ListDeliveries({ ...call, filter }));
  }

  @Post('endpoints/:id/test')
  @Allow(...OPERATORS)
  @Operation('Send an endpoint a signed sample', {
    status: 202,
    returns: NewDeliveryId,
    description: 'A real delivery, with `data.test: true` and no automatic retries. It goes out during a pause too.',
    conflict: 'The endpoint is disabled, or the account is closed.',
  })
  async testEndpoint(@Call() call: ItemCall, @Body() { event }: TestRequest): Promise<NewDeliveryId> {
    return { delivery_id: await this.commands.execute(new SendTest({ ...call, event })) };
  }
}

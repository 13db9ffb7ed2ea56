import { Body, Controller, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, OPERATORS, READERS, type ItemCall } from '#access';
import { DeliveryDetail, GetDelivery } from '#deliveries';
import { NewDeliveryId } from '#messages';
import { Operation } from '#platform';
import { MessageDestinationList, ResendRequest } from '../recovery.dto.js';
import { ListDestinations } from './list-destinations.js';
import { ResendMessage } from './resend-message.js';
import { RetryDelivery } from './retry-delivery.js';

@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id')
export class OneMessageController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('messages/:id/destinations')
  @Allow(...READERS)
  @Operation('Read where a message stands at each destination', { returns: MessageDestinationList })
  listMessageDestinations(@Call() call: ItemCall): Promise<MessageDestinationList> {
    return this.queries.execute(new ListDestinations(call));
  }

  @Post('deliveries/:id/retry')
  @Allow(...OPERATORS)
  @Operation('Retry a delivery', {
    status: 202,
    returns: DeliveryDetail,
    description:
      'One extra attempt, in any status, unless an attempt that is in flight succeeds. It uses up no automatic ' +
      'retry, and moves the next only if it is answered with `Retry-After`.',
    conflict: 'Its endpoint is disabled or deleted, its payload is erased, or its account is closed.',
  })
  async retryDelivery(@Call() call: ItemCall): Promise<DeliveryDetail> {
    await this.commands.execute(new RetryDelivery(call));
    return this.queries.execute(new GetDelivery(call));
  }

  @Post('messages/:id/resend')
  @Allow(...OPERATORS)
  @Operation('Send a message to a chosen endpoint', {
    status: 202,
    returns: NewDeliveryId,
    conflict: 'The endpoint is disabled, the account is closed, or the payload is erased.',
  })
  async resendMessage(@Call() call: ItemCall, @Body() { endpoint_id }: ResendRequest): Promise<NewDeliveryId> {
    return { delivery_id: await this.commands.execute(new ResendMessage({ ...call, endpointId: endpoint_id })) };
  }
}

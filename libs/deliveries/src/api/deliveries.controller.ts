import { Controller, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, OPERATORS, READERS, type AccountCall, type ItemCall } from '#access';
import { Operation, PeriodParams } from '#platform';
import { CancelDelivery } from '../commands/cancel-deliveries.js';
import { DeliveryDetail } from './delivery.dto.js';
import { GetDelivery } from './get-delivery.js';
import { GetStats } from './get-stats.js';
import { Stats } from './stats.dto.js';

@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id')
export class DeliveriesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('deliveries/:id')
  @Allow(...READERS)
  @Operation('Read a delivery, with its payload and attempts', { returns: DeliveryDetail })
  getDelivery(@Call() call: ItemCall): Promise<DeliveryDetail> {
    return this.queries.execute(new GetDelivery(call));
  }

  @Post('deliveries/:id/cancel')
  @Allow(...OPERATORS)
  @Operation('Cancel a delivery', {
    status: 202,
    returns: DeliveryDetail,
    description: 'Stops future attempts, a manual retry too. One that is in flight is still recorded.',
    conflict: 'It is finished, and no manual retry is due.',
  })
  async cancelDelivery(@Call() call: ItemCall): Promise<DeliveryDetail> {
    await this.commands.execute(new CancelDelivery(call));
    return this.getDelivery(call);
  }

  @Get('stats')
  @Allow(...READERS)
  @Operation('Count deliveries and attempts', { returns: Stats, description: 'Without a period, the last 24 hours.' })
  getStats(@Call() call: AccountCall, @Query() period: PeriodParams): Promise<Stats> {
    return this.queries.execute(new GetStats({ ...call, period }));
  }
}

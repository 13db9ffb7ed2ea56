import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries.controller.js';
import { GetDeliveryHandler } from './get-delivery.js';
import { GetStatsHandler } from './get-stats.js';

@Module({ controllers: [DeliveriesController], providers: [GetDeliveryHandler, GetStatsHandler] })
export class DeliveriesApiModule {}

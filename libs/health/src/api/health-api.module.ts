import { Module } from '@nestjs/common';
import { FailingDestinationsController } from './failing-destinations.controller.js';
import { ListFailingDestinationsHandler } from './list-failing-destinations.js';

@Module({ controllers: [FailingDestinationsController], providers: [ListFailingDestinationsHandler] })
export class HealthApiModule {}

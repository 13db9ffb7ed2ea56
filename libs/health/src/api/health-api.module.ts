import { Module } from '@nestjs/common';
import { FailingDestinationsController } from './failing-destinations.controller.js';
import { ListAllFailingDestinationsHandler } from './list-all-failing.js';
import { ListFailingDestinationsHandler } from './list-failing-destinations.js';

@Module({
  controllers: [FailingDestinationsController],
  providers: [ListFailingDestinationsHandler, ListAllFailingDestinationsHandler],
})
export class HealthApiModule {}

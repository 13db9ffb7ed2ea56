import { Module } from '@nestjs/common';
import { FailingDestinationsController } from './failing-destinations.controller.js';
import { ListAllFailingHandler } from './list-all-failing.js';
import { ListFailingDestinationsHandler } from './list-failing-destinations.js';

@Module({
  controllers: [FailingDestinationsController],
  providers: [ListFailingDestinationsHandler, ListAllFailingHandler],
})
export class HealthApiModule {}

import { Module } from '@nestjs/common';
import { CancelDeliveriesHandler } from './commands/cancel-deliveries.js';
import { DrainEndpointsHandler } from './commands/drain-endpoints.js';
import { HoldDeliveriesHandler } from './commands/hold-deliveries.js';
import { RecordAttemptsHandler } from './commands/record-attempts.js';
import { RetryDeliveriesHandler } from './commands/retry-deliveries.js';
import { RetryMatchingHandler } from './commands/retry-matching.js';

@Module({
  providers: [
    RecordAttemptsHandler,
    HoldDeliveriesHandler,
    RetryDeliveriesHandler,
    RetryMatchingHandler,
    CancelDeliveriesHandler,
    DrainEndpointsHandler,
  ],
})
export class DeliveriesModule {}

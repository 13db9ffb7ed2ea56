import { Module } from '@nestjs/common';
import { CancelBacklogsHandler } from './commands/cancel-backlogs.js';
import { CancelDeliveriesHandler } from './commands/cancel-deliveries.js';
import { ClaimAttemptsHandler } from './commands/claim-attempts.js';
import { HoldDeliveriesHandler } from './commands/hold-deliveries.js';
import { RecordAttemptsHandler } from './commands/record-attempts.js';
import { RetryDeliveriesHandler } from './commands/retry-deliveries.js';
import { RetryMatchingHandler } from './commands/retry-matching.js';
import { Handovers } from './queue/handover.js';

@Module({
  providers: [
    RecordAttemptsHandler,
    HoldDeliveriesHandler,
    RetryDeliveriesHandler,
    RetryMatchingHandler,
    CancelDeliveriesHandler,
    CancelBacklogsHandler,
    ClaimAttemptsHandler,
    Handovers,
  ],
  exports: [Handovers],
})
export class DeliveriesModule {}

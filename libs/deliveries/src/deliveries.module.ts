import { Module } from '@nestjs/common';
import { CancelBacklogsHandler } from './commands/cancel-backlogs.js';
import { CancelDeliveryHandler } from './commands/cancel-deliveries.js';
import { ClaimAttemptsHandler } from './commands/claim-attempts.js';
import { HoldDeliveriesHandler } from './commands/hold-deliveries.js';
import { RecordAttemptsHandler } from './commands/record-attempts.js';
import { Handovers } from './queue/handover.js';

@Module({
  providers: [
    RecordAttemptsHandler,
    HoldDeliveriesHandler,
    CancelDeliveryHandler,
    CancelBacklogsHandler,
    ClaimAttemptsHandler,
    Handovers,
  ],
  exports: [Handovers],
})
export class DeliveriesModule {}

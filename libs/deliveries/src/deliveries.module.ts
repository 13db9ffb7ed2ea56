import { Module } from '@nestjs/common';
import { BulkWalk } from './bulk/bulk-walk.js';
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
    BulkWalk,
  ],
  exports: [Handovers, BulkWalk],
})
export class DeliveriesModule {}

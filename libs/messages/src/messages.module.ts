import { Module } from '@nestjs/common';
import { DeliveriesModule } from '#deliveries';
import { CompleteBatchHandler } from './batches/complete-batch.js';
import { RecordMessagesHandler } from './commands/record-messages.js';
import { SendTestHandler } from './commands/send-test.js';
import { SetAsideRecordsHandler } from './commands/set-aside-records.js';
import { Intake } from './intake/intake.js';
import { OwnUrls } from './intake/own-urls.js';
import { RoutingCache } from './intake/routing-cache.js';
import { DismissRecordHandler, DismissRecordsHandler } from './rejected/dismiss-records.js';
import { OpenRecords } from './rejected/open-records.js';
import { RedriveRecordHandler, RedriveRecordsHandler } from './rejected/redrive-records.js';
import { Redriver } from './rejected/redriver.js';

@Module({
  imports: [DeliveriesModule],
  exports: [Intake, OwnUrls],
  providers: [
    OwnUrls,
    RoutingCache,
    Intake,
    RecordMessagesHandler,
    SetAsideRecordsHandler,
    SendTestHandler,
    CompleteBatchHandler,
    OpenRecords,
    Redriver,
    RedriveRecordHandler,
    RedriveRecordsHandler,
    DismissRecordHandler,
    DismissRecordsHandler,
  ],
})
export class MessagesModule {}

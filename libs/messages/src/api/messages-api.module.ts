import { Module } from '@nestjs/common';
import { BatchesController } from '../batches/batches.controller.js';
import { GetBatchHandler } from '../batches/get-batch.js';
import { ListOpenBatchesHandler } from '../batches/list-open-batches.js';
import { GetRejectedMessageHandler, ListRejectedMessagesHandler } from '../rejected/list-rejected-messages.js';
import { RejectedMessagesController } from '../rejected/rejected-messages.controller.js';
import { CountSkippedHandler } from './count-skipped.js';
import { GetMessageHandler } from './get-message.js';
import { ListDeliveriesHandler } from './list-deliveries.js';
import { FindMessagesHandler, ListMessagesHandler } from './list-messages.js';
import { MessagesController } from './messages.controller.js';
import { PublishFailures } from './publish-failures.js';
import { PublishController } from './publish.controller.js';
import { SendingController } from './sending.controller.js';

@Module({
  controllers: [
    PublishController,
    MessagesController,
    BatchesController,
    RejectedMessagesController,
    SendingController,
  ],
  providers: [
    PublishFailures,
    CountSkippedHandler,
    FindMessagesHandler,
    GetBatchHandler,
    GetMessageHandler,
    ListDeliveriesHandler,
    ListMessagesHandler,
    ListOpenBatchesHandler,
    GetRejectedMessageHandler,
    ListRejectedMessagesHandler,
  ],
})
export class MessagesApiModule {}

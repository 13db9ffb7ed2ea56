import { Module } from '@nestjs/common';
import { CountSkippedHandler } from './count-skipped.js';
import { GetBatchHandler } from './get-batch.js';
import { GetMessageHandler } from './get-message.js';
import { ListDeliveriesHandler } from './list-deliveries.js';
import { FindMessagesHandler, ListMessagesHandler } from './list-messages.js';
import { ListRejectedMessagesHandler } from './list-rejected-messages.js';
import { MessagesController } from './messages.controller.js';
import { PublishFailures } from './publish-failures.js';
import { PublishController } from './publish.controller.js';
import { SendingController } from './sending.controller.js';

@Module({
  controllers: [PublishController, MessagesController, SendingController],
  providers: [
    PublishFailures,
    CountSkippedHandler,
    FindMessagesHandler,
    GetBatchHandler,
    GetMessageHandler,
    ListDeliveriesHandler,
    ListMessagesHandler,
    ListRejectedMessagesHandler,
  ],
})
export class MessagesApiModule {}

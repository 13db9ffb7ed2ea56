import { Module } from '@nestjs/common';
import { BatchesController } from '../batches/batches.controller.js';
import { GetBatchHandler } from '../batches/get-batch.js';
import { ListOpenBatchesHandler } from '../batches/list-open-batches.js';
import { PreviewEndpointHandler } from '../preview/preview-endpoint.js';
import { PreviewController } from '../preview/preview.controller.js';
import { CountSkippedHandler } from './count-skipped.js';
import { GetMessageHandler } from './get-message.js';
import { ListDeliveriesHandler } from './list-deliveries.js';
import { ListMessagesHandler } from './list-messages.js';
import { MessagesController } from './messages.controller.js';
import { PublishFailures } from './publish-failures.js';
import { PublishController } from './publish.controller.js';
import { SendingController } from './sending.controller.js';

@Module({
  controllers: [PublishController, PreviewController, MessagesController, BatchesController, SendingController],
  providers: [
    PublishFailures,
    PreviewEndpointHandler,
    CountSkippedHandler,
    GetBatchHandler,
    GetMessageHandler,
    ListDeliveriesHandler,
    ListMessagesHandler,
    ListOpenBatchesHandler,
  ],
})
export class MessagesApiModule {}

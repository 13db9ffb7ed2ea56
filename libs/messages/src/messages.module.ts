import { Module } from '@nestjs/common';
import { RecordMessagesHandler } from './commands/record-messages.js';
import { ReplayEndpointHandler } from './commands/replay-endpoint.js';
import { ResendMessageHandler } from './commands/resend-message.js';
import { SendTestHandler } from './commands/send-test.js';
import { SetAsideRecordsHandler } from './commands/set-aside-records.js';
import { OwnUrls } from './intake/own-urls.js';

@Module({
  providers: [
    OwnUrls,
    RecordMessagesHandler,
    SetAsideRecordsHandler,
    SendTestHandler,
    ResendMessageHandler,
    ReplayEndpointHandler,
  ],
})
export class MessagesModule {}

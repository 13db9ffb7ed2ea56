import { Module } from '@nestjs/common';
import { MessagesModule } from '#messages';
import { DismissRecordHandler, DismissRecordsHandler } from './dismiss-records.js';
import { FindMessagesController } from './find-messages.controller.js';
import { GetRejectedMessageHandler, ListRejectedMessagesHandler } from './list-rejected-messages.js';
import { RedriveRecordHandler, RedriveRecordsHandler } from './redrive-records.js';
import { Redriver } from './redriver.js';
import { RejectedMessagesController } from './rejected-messages.controller.js';
import { SetAsideRecordsHandler } from './set-aside-records.js';

@Module({
  imports: [MessagesModule],
  providers: [
    SetAsideRecordsHandler,
    Redriver,
    RedriveRecordHandler,
    RedriveRecordsHandler,
    DismissRecordHandler,
    DismissRecordsHandler,
  ],
})
export class RejectedModule {}

@Module({
  controllers: [RejectedMessagesController, FindMessagesController],
  providers: [GetRejectedMessageHandler, ListRejectedMessagesHandler],
})
export class RejectedApiModule {}

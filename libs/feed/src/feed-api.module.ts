import { Module } from '@nestjs/common';
import { AccessModule } from '#access';
import { CursorKey } from './cursor/cursor-key.js';
import { FeedController } from './feed.controller.js';
import { ReadFeedHandler } from './read-feed.js';
import { MessageWatch } from './waiting/message-watch.js';

@Module({
  imports: [AccessModule],
  controllers: [FeedController],
  providers: [CursorKey, MessageWatch, ReadFeedHandler],
})
export class FeedApiModule {}

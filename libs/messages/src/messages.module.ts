import { Module } from '@nestjs/common';
import { DeliveriesModule } from '#deliveries';
import { CompleteBatchHandler } from './batches/complete-batch.js';
import { RecordMessagesHandler } from './commands/record-messages.js';
import { SendTestHandler } from './commands/send-test.js';
import { Intake } from './intake/intake.js';
import { OwnUrls } from './intake/own-urls.js';
import { RoutingCache } from './intake/routing-cache.js';
import { SchemaRegistry } from './schema-registry/schema-registry.js';

@Module({
  imports: [DeliveriesModule],
  exports: [Intake, OwnUrls, SchemaRegistry],
  providers: [
    OwnUrls,
    RoutingCache,
    SchemaRegistry,
    Intake,
    RecordMessagesHandler,
    SendTestHandler,
    CompleteBatchHandler,
  ],
})
export class MessagesModule {}

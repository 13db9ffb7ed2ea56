import { Module } from '@nestjs/common';
import { BulkController } from './bulk/bulk.controller.js';
import { RetryMatchingHandler } from './bulk/retry-matching.js';
import { SendPeriodHandler } from './bulk/send-period.js';
import { ListDestinationsHandler } from './one-message/list-destinations.js';
import { OneMessageController } from './one-message/one-message.controller.js';
import { ResendMessageHandler } from './one-message/resend-message.js';
import { RetryDeliveryHandler } from './one-message/retry-delivery.js';
import { Resender } from './resender.js';
import { DismissHandler } from './undelivered/dismiss.js';
import { ListUndeliveredHandler } from './undelivered/list-undelivered.js';
import { RecoverHandler } from './undelivered/recover.js';
import { UndeliveredController } from './undelivered/undelivered.controller.js';

@Module({
  controllers: [UndeliveredController, OneMessageController, BulkController],
  providers: [
    Resender,
    ListUndeliveredHandler,
    RecoverHandler,
    DismissHandler,
    ListDestinationsHandler,
    RetryDeliveryHandler,
    ResendMessageHandler,
    SendPeriodHandler,
    RetryMatchingHandler,
  ],
})
export class RecoveryApiModule {}

import { Module } from '@nestjs/common';
import { AccessModule } from '#access';
import { CloseAccountHandler } from './closing/close-account.js';
import { ClosingController } from './closing/closing.controller.js';
import { FinishClosings } from './closing/finish-closings.js';
import { ErasePayloadsHandler } from './erase-payloads.js';
import { ErasureController } from './erasure.controller.js';
import { EraseExpiredHandler } from './retention/erase-expired.js';
import { Retention } from './retention/retention.js';

@Module({ imports: [AccessModule], providers: [ErasePayloadsHandler, CloseAccountHandler] })
export class ErasureModule {}

@Module({ imports: [ErasureModule], controllers: [ErasureController, ClosingController] })
export class ErasureApiModule {}

/** The erasure that goes on in the background. */
@Module({ providers: [EraseExpiredHandler, Retention, FinishClosings] })
export class RetentionModule {}

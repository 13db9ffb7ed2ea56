import { Module } from '@nestjs/common';
import { EraseExpiredHandler } from './erase-expired.js';
import { ErasePayloadsHandler } from './erase-payloads.js';
import { ErasureController } from './erasure.controller.js';
import { Retention } from './retention.js';

@Module({ controllers: [ErasureController], providers: [ErasePayloadsHandler] })
export class ErasureApiModule {}

@Module({ providers: [EraseExpiredHandler, Retention] })
export class RetentionModule {}

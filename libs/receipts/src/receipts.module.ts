import { Module } from '@nestjs/common';
import { AuditModule } from '#audit';
import { GetReceiptHandler } from './get-receipt.js';
import { ReceiptsController } from './receipts.controller.js';

@Module({ imports: [AuditModule], controllers: [ReceiptsController], providers: [GetReceiptHandler] })
export class ReceiptsApiModule {}

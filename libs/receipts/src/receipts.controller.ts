import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, AllowAboutCaller, Call, READERS, type ItemCall } from '#access';
import { WitnessedParams } from '#audit';
import { ForbiddenError, Operation, Settings } from '#platform';
import { GetReceipt } from './get-receipt.js';
import { Receipt, ReceiptOptions } from './receipt.dto.js';

@ApiTags('Deliveries')
@Controller('v1')
export class ReceiptsController {
  constructor(
    private readonly queries: QueryBus,
    private readonly settings: Settings,
  ) {}

  @Get('receipts')
  @AllowAboutCaller(...READERS)
  @Operation('Read which receipts there are', { returns: ReceiptOptions })
  getReceiptOptions(): ReceiptOptions {
    return { witnessed: this.settings.proofs.witnesses.length > 0 };
  }

  @Get('accounts/:account_id/deliveries/:id/receipt')
  @Allow(...READERS)
  @Operation("Get a delivery's receipt", {
    returns: Receipt,
    description:
      'Proof of what was sent, where and when, that anyone can check offline. It works for an archived delivery too. ' +
      'It waits a few seconds for a checkpoint that covers the latest event. An `account` key needs `CUSTOMER_RECEIPTS=true`.',
    conflict: 'With `witnessed`: no cosigned checkpoint covers the delivery.',
  })
  getReceipt(@Call() call: ItemCall, @Query() { witnessed = false }: WitnessedParams): Promise<Receipt> {
    if (call.caller.access === 'read') {
      throw new ForbiddenError('This link is read-only, and a receipt holds the whole payload, with any URL in it.');
    }
    if (call.caller.role === 'account' && !this.settings.proofs.customerReceipts) {
      throw new ForbiddenError('Here only staff can get receipts, so ask support for one. CUSTOMER_RECEIPTS is off.');
    }
    return this.queries.execute(new GetReceipt({ ...call, witnessed }));
  }
}

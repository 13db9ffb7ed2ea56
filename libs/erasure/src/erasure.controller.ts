import { Controller, Delete, Query, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Call, type AccountCall } from '#access';
import { Operation, TimeField } from '#platform';
import { ErasePayloads } from './erase-payloads.js';

export class ErasureParams {
  @TimeField('Only messages created before this time. Default: now.', { optional: true })
  before?: Date;
}

@ApiTags('Messages')
@Controller('v1/accounts/:account_id/payloads')
export class ErasureController {
  constructor(private readonly commands: CommandBus) {}

  @Delete()
  @Allow('admin')
  @Operation('Erase payloads', {
    status: 204,
    description:
      'Erases, for good, the bodies, responses and own URLs of messages with nothing still due, skipped and rejected ' +
      'ones too. The headers `X-PdfRelay-Erased` and `X-PdfRelay-Kept` count the messages erased and those spared.',
  })
  async erasePayloads(
    @Call() call: AccountCall,
    @Query() { before }: ErasureParams,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    const { erased, kept } = await this.commands.execute(new ErasePayloads({ ...call, before }));
    void reply.headers({ 'x-pdfrelay-erased': erased, 'x-pdfrelay-kept': kept });
  }
}

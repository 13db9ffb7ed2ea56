import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, READERS, type AccountCall, type CallerKey, type ItemCall } from '#access';
import { Operation, PeriodParams } from '#platform';
import { ArchiveSearch } from '../archive/archive-search.js';
import { CountSkipped } from './count-skipped.js';
import { GetMessage } from './get-message.js';
import { ListMessages } from './list-messages.js';
import { MessageDetail, MessagePage, MessageQuery } from './message.dto.js';
import type { MessageView } from './read-messages.js';
import { SkippedStats } from './skipped.dto.js';

const viewOf = ({ role }: CallerKey): MessageView => ({ showSource: role !== 'account' });

@ApiTags('Messages')
@Controller('v1')
export class MessagesController {
  constructor(
    private readonly queries: QueryBus,
    private readonly archive: ArchiveSearch,
  ) {}

  @Get('accounts/:account_id/messages')
  @Allow(...READERS)
  @Operation('List messages', { returns: MessagePage })
  async listMessages(@Call() call: AccountCall, @Query() filter: MessageQuery): Promise<MessagePage> {
    const page = await this.queries.execute(new ListMessages({ ...call, filter, view: viewOf(call.caller) }));
    return this.archive.addTo(page, call.accountId, filter);
  }

  @Get('accounts/:account_id/messages/:id')
  @Allow(...READERS)
  @Operation('Read a message, with its payload', { returns: MessageDetail })
  getMessage(@Call() call: ItemCall): Promise<MessageDetail> {
    return this.queries.execute(new GetMessage({ ...call, view: viewOf(call.caller) }));
  }

  @Get('accounts/:account_id/stats/skipped')
  @Allow(...READERS)
  @Operation('Count skipped messages', { returns: SkippedStats, description: 'Without a period, the last 24 hours.' })
  countSkipped(@Call() call: AccountCall, @Query() period: PeriodParams): Promise<SkippedStats> {
    return this.queries.execute(new CountSkipped({ ...call, period }));
  }
}

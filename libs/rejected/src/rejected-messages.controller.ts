import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller, type CallerKey } from '#access';
import { MESSAGE_LIMITS } from '#messages';
import { Operation } from '#platform';
import { DismissRecord, DismissRecords } from './dismiss-records.js';
import { GetRejectedMessage, ListRejectedMessages, type Show } from './list-rejected-messages.js';
import { RedriveRecord, RedriveRecords } from './redrive-records.js';
import {
  DismissCount,
  RedriveCount,
  RedriveOutcome,
  RedriveRequest,
  RejectedSelection,
} from './rejected-actions.dto.js';
import { RawParams, RejectedMessage, RejectedMessagePage, RejectedMessageQuery } from './rejected-message.dto.js';

/** Room for the largest message, with blank space. */
const REDRIVE_BODY_BYTES = MESSAGE_LIMITS.messageBytes + 64 * 1024;

function showTo(caller: CallerKey, { raw = true }: RawParams): Show {
  return { rawTo: raw && caller.role === 'admin' ? caller.id : null };
}

@ApiTags('Messages')
@Controller('v1/rejected-messages')
export class RejectedMessagesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('List the Kafka records that were set aside as invalid', { returns: RejectedMessagePage })
  listRejectedMessages(
    @Query() filter: RejectedMessageQuery,
    @Caller() caller: CallerKey,
  ): Promise<RejectedMessagePage> {
    return this.queries.execute(new ListRejectedMessages({ filter, show: showTo(caller, filter) }));
  }

  @Post('redrive')
  @Allow()
  @Operation('Take the open rejected records that match in again', {
    returns: RedriveCount,
    description: 'As they are, oldest first. With no filter, all that are open. Interrupted, it can be run again.',
  })
  redriveRejectedMessages(@Body() selection: RejectedSelection, @Caller() caller: CallerKey): Promise<RedriveCount> {
    return this.commands.execute(new RedriveRecords({ selection, actor: caller.id }));
  }

  @Post('dismiss')
  @Allow()
  @Operation('Close the open rejected records that match', {
    returns: DismissCount,
    description: 'With no filter, all that are open. A dismissed record cannot be redriven.',
  })
  dismissRejectedMessages(@Body() selection: RejectedSelection, @Caller() caller: CallerKey): Promise<DismissCount> {
    return this.commands.execute(new DismissRecords({ selection, actor: caller.id }));
  }

  @Get(':id')
  @Allow('auditor', 'support')
  @Operation('Read a rejected record', { returns: RejectedMessage })
  getRejectedMessage(
    @Param('id') id: string,
    @Query() params: RawParams,
    @Caller() caller: CallerKey,
  ): Promise<RejectedMessage> {
    return this.queries.execute(new GetRejectedMessage({ id, show: showTo(caller, params) }));
  }

  @Post(':id/redrive')
  @Allow()
  @Operation('Take a rejected record in again, as it is or corrected', {
    returns: RedriveOutcome,
    description: 'Answers after the commit. Check `status`: a record that is rejected again stays open.',
    conflict: 'The record is not open; or it was cut short or erased, and no `message` is given.',
    bodyBytes: REDRIVE_BODY_BYTES,
  })
  redriveRejectedMessage(
    @Param('id') id: string,
    @Body() { message }: RedriveRequest,
    @Caller() caller: CallerKey,
  ): Promise<RedriveOutcome> {
    return this.commands.execute(new RedriveRecord({ id, correction: message, actor: caller.id }));
  }

  @Post(':id/dismiss')
  @Allow()
  @Operation('Close a rejected record without taking it in', {
    returns: RejectedMessage,
    conflict: 'The record has been redriven.',
  })
  async dismissRejectedMessage(@Param('id') id: string, @Caller() caller: CallerKey): Promise<RejectedMessage> {
    await this.commands.execute(new DismissRecord({ id, actor: caller.id }));
    return this.queries.execute(new GetRejectedMessage({ id, show: { rawTo: null } }));
  }
}

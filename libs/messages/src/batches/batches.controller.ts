import { Controller, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, READERS, type ItemCall } from '#access';
import { Operation } from '#platform';
import { Outcome } from '../api/outcome.dto.js';
import { Batch, BatchPage, BatchQuery } from './batch.dto.js';
import { CompleteBatch } from './complete-batch.js';
import { GetBatch } from './get-batch.js';
import { ListOpenBatches } from './list-open-batches.js';

@ApiTags('Messages')
@Controller('v1')
export class BatchesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('batches')
  @Allow('auditor', 'support')
  @Operation('List the open batches of all accounts', {
    returns: BatchPage,
    description: 'Those with no `batch.completed` yet, oldest first. With `until`, the ones that may be stuck.',
  })
  listBatches(@Query() filter: BatchQuery): Promise<BatchPage> {
    return this.queries.execute(new ListOpenBatches({ filter }));
  }

  @Get('accounts/:account_id/batches/:id')
  @Allow(...READERS)
  @Operation("Read a batch's tally", { returns: Batch })
  getBatch(@Call() call: ItemCall): Promise<Batch> {
    return this.queries.execute(new GetBatch(call));
  }

  @Post('accounts/:account_id/batches/:id/complete')
  @Allow()
  @Operation('Send `batch.completed` with the counts so far', {
    status: 202,
    returns: Outcome,
    description:
      'With items missing, its `data.status` is `incomplete`. ' +
      'A batch gets only one: if it has it already, the outcome is `duplicate`, with the ids of that one.',
  })
  completeBatch(@Call() call: ItemCall): Promise<Outcome> {
    return this.commands.execute(new CompleteBatch(call));
  }
}

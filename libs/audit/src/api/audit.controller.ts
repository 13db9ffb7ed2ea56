import { Controller, Get, Param, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '#access';
import { checkPeriod, Operation } from '#platform';
import { GetCheckpoint } from '../checkpoint/get-checkpoint.js';
import { ExportEvents } from '../export/export-events.js';
import { ListEvents } from '../history/list-events.js';
import { ReplayDelivery } from '../history/replay-delivery.js';
import { Statements } from '../statement/statements.js';
import { GetConsistencyProof, GetInclusionProof } from '../tree/get-proofs.js';
import {
  AuditEventPage,
  Checkpoint,
  ConsistencyProof,
  DeliveryHistory,
  ExportPage,
  InclusionProof,
  StatementStep,
} from './audit.dto.js';
import {
  ConsistencyParams,
  EventListParams,
  ExportParams,
  InclusionParams,
  ReplayParams,
  StatementParams,
  WitnessedParams,
} from './audit.params.js';

@ApiTags('Audit')
@Controller('v1/audit')
export class AuditController {
  constructor(
    private readonly queries: QueryBus,
    private readonly statements: Statements,
  ) {}

  @Get('events')
  @Allow('auditor', 'support')
  @Operation('List events', { returns: AuditEventPage, description: 'Oldest first. `next_cursor` is a position.' })
  listEvents(@Query() { cursor, account_id, ...filter }: EventListParams): Promise<AuditEventPage> {
    checkPeriod(filter);
    const rest = cursor === undefined ? {} : filter.order === 'desc' ? { before: cursor } : { after: cursor };
    return this.queries.execute(new ListEvents({ filter: { ...filter, ...rest, accountId: account_id } }));
  }

  @Get('deliveries/:id')
  @Allow('auditor', 'support')
  @Operation("Replay a delivery's history", {
    returns: DeliveryHistory,
    description: 'Folds the delivery from its events alone, and sends nothing. 404 for a time before it began.',
  })
  getDeliveryHistory(@Param('id') id: string, @Query() { as_of, version }: ReplayParams): Promise<DeliveryHistory> {
    return this.queries.execute(new ReplayDelivery({ deliveryId: id, point: { asOf: as_of, version } }));
  }

  @Get('checkpoint')
  @Allow('auditor', 'support')
  @Operation('Read the latest checkpoint', {
    returns: Checkpoint,
    description: 'With `witnessed`, its note also has the cosignatures, and the answer is 404 until there is one.',
  })
  getCheckpoint(@Query() { witnessed }: WitnessedParams): Promise<Checkpoint> {
    return this.queries.execute(new GetCheckpoint({ witnessed }));
  }

  @Get('proofs/inclusion')
  @Allow('auditor', 'support')
  @Operation('Prove that an event is in history', { returns: InclusionProof })
  getInclusionProof(@Query() { position, size }: InclusionParams): Promise<InclusionProof> {
    return this.queries.execute(new GetInclusionProof({ position, size }));
  }

  @Get('proofs/consistency')
  @Allow('auditor', 'support')
  @Operation('Prove that history only grew', { returns: ConsistencyProof })
  getConsistencyProof(@Query() { from, to }: ConsistencyParams): Promise<ConsistencyProof> {
    return this.queries.execute(new GetConsistencyProof({ from, to }));
  }

  @Get('statement')
  @Allow('auditor', 'support')
  @Operation("Get the statement for an account's export", {
    returns: StatementStep,
    description: "The signed number and digest of the account's events. Follow `next_cursor` until there is a `line`.",
  })
  getStatement(@Query() request: StatementParams): Promise<StatementStep> {
    return this.statements.forAccount(request);
  }

  @Get('export')
  @Allow('auditor', 'support')
  @Operation('Read a page of an export', {
    returns: ExportPage,
    description: '`audit export` joins these pages, and closes them with the checkpoint whose `size` it asked for.',
  })
  exportEvents(
    @Query() { format = 'jsonl', after, cursor, size, witnessed, account_id }: ExportParams,
  ): Promise<ExportPage> {
    const first = cursor === undefined;
    return this.queries.execute(
      new ExportEvents({ request: { format, after: cursor ?? after, size, witnessed, accountId: account_id, first } }),
    );
  }
}

import { Module } from '@nestjs/common';
import { AuditController } from './api/audit.controller.js';
import { Checkpointer } from './checkpoint/checkpointer.js';
import { ExtendTreeHandler } from './checkpoint/extend-tree.js';
import { GetCheckpointHandler } from './checkpoint/get-checkpoint.js';
import { Notary } from './checkpoint/notary.js';
import { ExportEventsHandler } from './export/export-events.js';
import { History } from './history/history.js';
import { ListEventsHandler } from './history/list-events.js';
import { ReplayDeliveryHandler } from './history/replay-delivery.js';
import { RebuildHandler } from './read-model/rebuild.js';
import { OwnerIndex } from './statement/owner-index.js';
import { OwnerIndexer } from './statement/owner-indexer.js';
import { Statements } from './statement/statements.js';
import { GetConsistencyProofHandler, GetInclusionProofHandler } from './tree/get-proofs.js';
import { VerifyDatabaseHandler } from './verify/verify-database.js';

/** Belongs in every application that may append events, because it makes the checkpoint that precedes the first. */
@Module({
  providers: [
    Notary,
    History,
    OwnerIndex,
    Statements,
    ListEventsHandler,
    ReplayDeliveryHandler,
    GetCheckpointHandler,
    GetInclusionProofHandler,
    GetConsistencyProofHandler,
    ExportEventsHandler,
    VerifyDatabaseHandler,
    RebuildHandler,
  ],
  exports: [Notary, History, OwnerIndex, Statements],
})
export class AuditModule {}

@Module({ imports: [AuditModule], controllers: [AuditController] })
export class AuditApiModule {}

/** The background task that extends the tree. Any number of processes may run it. */
@Module({ imports: [AuditModule], providers: [ExtendTreeHandler, Checkpointer, OwnerIndexer] })
export class CheckpointModule {}

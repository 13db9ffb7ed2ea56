import { Global, Module } from '@nestjs/common';
import { BulkWalk } from './bulk/bulk-walk.js';
import { EventStore } from './event-store.js';
import { RecordRollbackHandler } from './rollbacks/record-rollback.js';

@Global()
@Module({ providers: [EventStore, BulkWalk, RecordRollbackHandler], exports: [EventStore, BulkWalk] })
export class EventStoreModule {}

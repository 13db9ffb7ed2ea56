import { Global, Module } from '@nestjs/common';
import { EventStore } from './event-store.js';
import { RecordRollbackHandler } from './rollbacks/record-rollback.js';

@Global()
@Module({ providers: [EventStore, RecordRollbackHandler], exports: [EventStore] })
export class EventStoreModule {}

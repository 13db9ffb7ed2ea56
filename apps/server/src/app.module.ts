import { Module, type DynamicModule, type Type } from '@nestjs/common';
import type { DataSource } from 'typeorm';
import { AccessApiModule, KeyGuardModule, StaffSignInModule } from '#access';
import { AccountsApiModule, AccountsModule } from '#accounts';
import { ArchiveApiModule, ArchiveModule, ArchiverModule } from '#archive';
import { AuditApiModule, AuditModule, CheckpointMetricsModule, CheckpointModule } from '#audit';
import { DeliveriesApiModule, DeliveriesModule, QueueMetricsModule, StatsModule } from '#deliveries';
import { ErasureApiModule, RetentionModule } from '#erasure';
import { EventStoreModule } from '#event-store';
import { EventTypesApiModule, EventTypesModule } from '#event-types';
import { FeedApiModule } from '#feed';
import { EndpointHealthModule, HealthApiModule } from '#health';
import { IdempotencyModule } from '#idempotency';
import { KafkaIntakeModule } from '#kafka';
import { MailModule } from '#mail';
import { IntakeMetricsModule, MessagesApiModule, MessagesModule } from '#messages';
import { OverviewApiModule } from '#overview';
import { MetricsModule, PlatformModule, type Log, type ProcessRole, type Settings } from '#platform';
import { ReceiptsApiModule } from '#receipts';
import { RecoveryApiModule } from '#recovery';
import { RejectedApiModule, RejectedModule } from '#rejected';
import { RollbackModule, RollbackWatchModule } from '#rollback';
import { SchedulerModule } from '#scheduler';
import { SpanExportModule, TracingModule } from '#tracing';
import { WitnessesModule } from '#witnesses';
import { MetricsApiModule } from './metrics.controller.js';

/** Commands and queries, which do nothing until they are asked. */
const ALWAYS: Type[] = [
  TracingModule,
  EventStoreModule,
  EventTypesModule,
  AccountsModule,
  DeliveriesModule,
  MessagesModule,
  RejectedModule,
  AuditModule,
  ArchiveModule,
  RollbackModule,
];

/** What every running server does, whatever its roles. */
const WHEN_SERVING: Type[] = [
  // Guards run in the order of this list, and the others need to know the caller.
  KeyGuardModule,
  CheckpointModule,
  MetricsModule,
  MetricsApiModule,
  IntakeMetricsModule,
  QueueMetricsModule,
  StatsModule,
  CheckpointMetricsModule,
  RollbackWatchModule,
];

const BY_ROLE: Record<ProcessRole, Type[]> = {
  api: [
    AccountsApiModule,
    EventTypesApiModule,
    AccessApiModule,
    IdempotencyModule,
    DeliveriesApiModule,
    MessagesApiModule,
    RejectedApiModule,
    HealthApiModule,
    OverviewApiModule,
    RecoveryApiModule,
    ErasureApiModule,
    AuditApiModule,
    ArchiveApiModule,
    ReceiptsApiModule,
    FeedApiModule,
  ],
  ingest: [KafkaIntakeModule],
  dispatch: [SchedulerModule, EndpointHealthModule, RetentionModule],
};

@Module({})
export class AppModule {
  /** With no roles, nothing runs by itself: that is for commands that only open the database. */
  static of(roles: readonly ProcessRole[], settings: Settings, log: Log, dataSource: DataSource): DynamicModule {
    const running: (Type | DynamicModule)[] =
      roles.length === 0 ? [] : [...WHEN_SERVING, ...roles.flatMap((role) => BY_ROLE[role])];
    if (settings.oidc && roles.includes('api')) running.push(StaffSignInModule.with(settings.oidc));
    if (settings.archive && roles.includes('dispatch')) running.push(ArchiverModule);
    if (settings.mail && roles.includes('dispatch')) running.push(MailModule);
    if (settings.tracing.exportSpans && roles.length > 0) running.push(SpanExportModule);
    if (settings.proofs.witnesses.length > 0 && roles.length > 0) running.push(WitnessesModule);
    return { module: AppModule, imports: [PlatformModule.forRoot(settings, log, dataSource), ...ALWAYS, ...running] };
  }
}

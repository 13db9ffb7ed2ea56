export * from './pure.js';
export { AuditApiModule, AuditModule, CheckpointModule } from './audit.module.js';
export { CheckpointMetricsModule } from './checkpoint/checkpoint-metrics.js';
export { readTreeState } from './checkpoint/stored-checkpoint.js';
export { auditMigrations } from './migrations.js';
export { Rebuild, type RebuildReport } from './read-model/rebuild.js';
export { type DatabaseReport, VerifyDatabase } from './verify/verify-database.js';

export type { LostReminder, LostValue, LostWithdrawal } from './changes/plan-repeats.js';
export { MendRollback, type Mending } from './mend-rollback.js';
export { rollbackMigrations } from './migrations.js';
export { ReadLogs, type LogFile, type LogFindings } from './read-logs.js';
export { RollbackModule, RollbackWatchModule } from './rollback.module.js';

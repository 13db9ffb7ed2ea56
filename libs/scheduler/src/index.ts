export { schedulerMigrations } from './migrations.js';
export { SchedulerModule } from './scheduler.module.js';

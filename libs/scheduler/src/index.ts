export { checkAlertUrl } from './health/alerts.js';
export { EndpointHealthModule } from './health/health.module.js';
export { healthMigrations } from './health/migrations.js';
export { SchedulerModule } from './scheduler.module.js';

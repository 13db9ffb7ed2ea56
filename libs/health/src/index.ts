export { checkAlertUrl } from './alerts.js';
export { HealthApiModule } from './health-api.module.js';
export { EndpointHealthModule } from './health.module.js';
export { healthMigrations } from './migrations.js';

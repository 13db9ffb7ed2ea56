export { checkAlertUrl } from './alerts.js';
export { HealthApiModule } from './api/health-api.module.js';
export { compareHealth } from './compare-health.js';
export { EndpointHealthModule } from './health.module.js';
export { healthMigrations } from './migrations.js';
export { outageStart } from './outage-start.js';

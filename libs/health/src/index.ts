export { checkAlertUrl } from './alerts.js';
export { FailingSummary } from './api/failing-summary.dto.js';
export { HealthApiModule } from './api/health-api.module.js';
export { summariseFailing } from './api/summarise-failing.js';
export { compareHealth } from './compare-health.js';
export { EndpointHealthModule } from './health.module.js';
export { healthMigrations } from './migrations.js';
export { outageStart } from './outage-start.js';

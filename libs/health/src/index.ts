export { Alerts, checkAlertUrl, type Alert } from './alerts.js';
export { findFailingLanes } from './api/failing-rows.js';
export { FailingSummary } from './api/failing-summary.dto.js';
export { HealthApiModule } from './api/health-api.module.js';
export { summariseFailing } from './api/summarise-failing.js';
export { compareHealth } from './compare-health.js';
export { EndpointHealthModule } from './health.module.js';
export { healthMigrations } from './migrations.js';
export { summariseHealthUpTo } from './archive/summarise-health.js';

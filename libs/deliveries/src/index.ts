export * from './pure.js';
export * from './api/index.js';
export { DrainEndpoints } from './commands/drain-endpoints.js';
export { HoldDeliveries } from './commands/hold-deliveries.js';
export { requireOpenEndpoint } from './commands/open-endpoint.js';
export { AttemptsRecorded, RecordAttempts, type EndedAttempt } from './commands/record-attempts.js';
export { DeliveriesModule } from './deliveries.module.js';
export { deliveriesMigrations } from './migrations.js';
export { claimDue, type ClaimedRow, type LaneClaim } from './queue/claim-due.js';
export { findReadyLanes, loadRoutes, type FoundLane, type LaneKey, type LaneRoute } from './queue/find-lanes.js';
export { findExpiredLeases, type Lease, type LeaseKey } from './queue/leases.js';
export { promoteDue } from './queue/promote-due.js';
export { QueueMetricsModule } from './queue/queue-metrics.js';
export { LanesReady, queueRow } from './queue/queue-rows.js';
export { surveyQueue } from './queue/survey-queue.js';
export { insertBodies, lockBodies } from './store/bodies.js';
export {
  deliveryFromRow,
  deliveryRow,
  insertDeliveries,
  lockDeliveries,
  upsertDeliveries,
  type DeliveryRow,
} from './store/delivery-rows.js';
export { idBounds, matchDeliveries, type DeliveryFilter, type IdRange } from './store/match-deliveries.js';
export { projectQueue, saveNewDeliveries, type RequestedEvent } from './store/save-deliveries.js';
export { LATENCY_BOUNDS_MS, projectStats, STATS_COUNTERS, statsDeltas } from './store/stats-rows.js';

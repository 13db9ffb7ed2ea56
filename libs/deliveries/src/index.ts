export * from './pure.js';
export * from './api/index.js';
export { CancelBacklogs } from './commands/cancel-backlogs.js';
export { cancel } from './commands/cancel-deliveries.js';
export { ClaimAttempts } from './commands/claim-attempts.js';
export { HoldDeliveries } from './commands/hold-deliveries.js';
export { ownerOfEndpoint, requireOpenEndpoint } from './commands/open-endpoint.js';
export { AttemptsRecorded, RecordAttempts, type EndedAttempt } from './commands/record-attempts.js';
export { DeliveriesModule } from './deliveries.module.js';
export { deliveriesMigrations } from './migrations.js';
export type { AdvancedLine } from './order/advance-lines.js';
export { hasOrderedEndpoint, oldestFirst } from './order/oldest-first.js';
export { findUntendedLines, tendLines } from './order/tend-lines.js';
export type { LeasedDelivery } from './queue/claim-due.js';
export { findReadyLanes, loadRoutes, type FoundLane, type LaneKey, type LaneRoute } from './queue/find-lanes.js';
export { Handovers, type Handover } from './queue/handover.js';
export type { ReservedSlot, SlotPurpose } from './queue/reserved-slot.js';
export { findExpiredLeases, LEASE_MARGIN_MS, type Claim, type Lease, type LeaseKey } from './queue/leases.js';
export { measureQueue } from './queue/measure-queue.js';
export { findResumed, parkPaused, unparkResumed, type ParkedLane } from './queue/paused-rows.js';
export { promoteDue } from './queue/promote-due.js';
export { QueueMetricsModule } from './queue/queue-metrics.js';
export { surveyQueue, type QueueSurvey, type SurveyStart } from './queue/survey-queue.js';
export * from './queue/waiting-by-destination.js';
export { compareStats } from './stats/compare-stats.js';
export { LATENCY_BOUNDS_MS } from './stats/roll-up.js';
export { StatsModule } from './stats/stats.module.js';
export {
  deleteBodies,
  deliveriesSealedColumns,
  findBodies,
  findBodyDigests,
  insertBodies,
  lockBodies,
  readBodies,
  readOwnUrls,
} from './store/bodies.js';
export { compareDeliveries } from './store/compare-deliveries.js';
export { DELIVERIES, DELIVERY_TABLES, laneOf, NO_ENDPOINT } from './store/delivery-rows.js';
export {
  findDeliveries,
  loadDeliveries,
  lockDeliveries,
  summariseDeliveries,
  UnreadableDelivery,
  type LockedDelivery,
} from './store/load-deliveries.js';
export { matchAcrossAccounts } from './store/match-across-accounts.js';
export { isOfKind, idBounds, matchDeliveries, newestInRange, type PageBounds } from './store/match-deliveries.js';
export {
  LanesReady,
  projectNewDeliveries,
  requestRetries,
  saveNewDeliveries,
  type RequestedEvent,
} from './store/save-deliveries.js';
export * from './undelivered/find-undelivered.js';
export * from './undelivered/compare-rows.js';
export {
  keyOf,
  markDismissed,
  NO_DELIVERY,
  readMarks,
  saveMissed,
  type UndeliveredRow,
} from './undelivered/undelivered-rows.js';
export { digestBodies, digestResponses } from './store/digest-values.js';
export { stockAnswerOf } from './store/stock-answers.js';
export { archivedStats } from './archive/archived-stats.js';
export { deleteDeliveries, holdBodies } from './archive/delete-deliveries.js';
export { dedupKeyOf } from './domain/dedup-key.js';
export { digestsOfDelivery } from './store/compare-deliveries.js';

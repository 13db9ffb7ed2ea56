export * from './pure.js';
export * from './api/index.js';
export { countStuckBatches } from './batches/list-open-batches.js';
export { endOpenWork } from './commands/end-open-work.js';
export { RecordMessages } from './commands/record-messages.js';
export { SetAsideRecords, type RejectedRecord } from './commands/set-aside-records.js';
export type { BatchFact } from './domain/batch.js';
export type { MessageRejectedFact, MessageSkippedFact, RejectedRecordAction } from './domain/events.js';
export type { RecordHeader } from './domain/provenance.js';
export { IntakeMetricsModule } from './intake-metrics.js';
export { MessagesModule } from './messages.module.js';
export { messagesMigrations } from './migrations.js';
export { wants } from './domain/route.js';
export { deliveryRequested, type Arrival } from './intake/draft.js';
export { Intake } from './intake/intake.js';
export { OwnUrls } from './intake/own-urls.js';
export { countOpenRejected } from './rejected/open-records.js';
export { batchesSection } from './store/compare-batches.js';
export { compareAcceptedMessages, skippedMessagesSection, strayMessagesSection } from './store/compare-messages.js';
export { readStoredMessages, type StoredMessage } from './store/stored-messages.js';
export { matchMessages } from './store/match-messages.js';
export {
  clearRejectedRecords,
  messagesSealedColumns,
  readRecordTimes,
  readRejectedRecord,
} from './store/rejected-records.js';
export { archivedBatches, leavingBatches } from './archive/archived-batches.js';
export { archivedMessages } from './archive/dedup-rows.js';
export { findUnarchived, leavingMessages } from './archive/leaving-messages.js';
export { leavingRejected } from './archive/leaving-rejected.js';
export * from './archive/archived-payloads.js';
export * from './archive/archive-search.js';
export { messageRow, type MessageRow, type SkippedEvent } from './store/message-rows.js';

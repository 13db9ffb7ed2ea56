export * from './pure.js';
export * from './api/index.js';
export { MessagesRecorded, RecordMessages } from './commands/record-messages.js';
export { KafkaIntake, KafkaIntakeModule } from './kafka/index.js';
export { MessagesModule } from './messages.module.js';
export { messagesMigrations } from './migrations.js';
export { batchFromRow, batchRow, lockBatches, upsertBatches, type BatchRow } from './store/batch-rows.js';
export { messageRow, upsertMessages, type MessageRow, type SkippedEvent } from './store/message-rows.js';

export { eventJson, type Envelope, type EventJson, type NewEvent, type StoredEvent } from './event.js';
export { describeRollback, type Rollback } from './rollbacks/rollback.js';

export { eventJson, type EventJson, type NewEvent, type StoredEvent } from './event.js';
export { ContentionError, EventStore, type Append } from './event-store.js';
export { EventStoreModule } from './event-store.module.js';
export { eventStoreMigrations } from './migrations.js';
export {
  EVENT_COLUMNS,
  lastPosition,
  positionsWithin,
  readEvents,
  storedEvent,
  type EventFilter,
  type EventRow,
} from './read-events.js';

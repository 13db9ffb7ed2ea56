export * from './pure.js';
export { readFirstStoredEvents } from './lookups/first-events.js';
export { findStrayPositions, LAST_POSITION, positionOfLatest, secondsSinceEvent } from './lookups/positions.js';
export { assume } from './assumptions.js';
export { ContentionError, EventStore, type Append } from './event-store.js';
export { EventStoreModule } from './event-store.module.js';
export { Cursor, type FollowStep, type PositionRange } from './follow/cursor.js';
export { readArchiveMark } from './messages/archive-marks.js';
export { lastMessagePositions, readMessageEvents } from './messages/read-message-events.js';
export { readFacts, readStreams, type FactFilter, type Positioned } from './follow/read-facts.js';
export {
  EVENT_COLUMNS,
  lastPosition,
  positionsWithin,
  readEvents,
  storedEvent,
  type EventFilter,
  type EventRow,
} from './read-events.js';
export { parseStream, readFirstEvents, streamExists, streamText } from './stream-text.js';
export { byId, difference } from './compare/compare-rows.js';
export type { Digest } from './compare/digests.js';
export { foldStreams } from './compare/fold-streams.js';
export { idRanges } from './compare/id-ranges.js';
export { Comparison, within, type IdRange, type Pass, type Section } from './compare/section.js';
export { eventStoreMigrations } from './migrations.js';
export * from './archive/archived-streams.js';
export * from './archive/delete-streams.js';
export * from './archive/segments.js';

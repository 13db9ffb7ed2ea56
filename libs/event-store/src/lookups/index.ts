export { readFirstStoredEvents } from './first-events.js';
export { findStrayPositions, LAST_POSITION, secondsSinceEvent } from './positions.js';

export * from './pure.js';
export { EventTypeField, EventTypesField } from './api/event-type.dto.js';
export { eventTypesSection } from './compare-types.js';
export * from './event-types.module.js';
export { eventTypesMigrations } from './migrations.js';
export { TypeCache } from './type-cache.js';
export { assumeRevision, readCatalogue, requireEventType, requireEventTypes, TYPE_NAMES } from './type-rows.js';

export { BUILT_IN_TYPES, SERVICE_PREFIX } from './built-in.js';
export { Catalogue, isMisfit, type MessageTypes } from './catalogue.js';
export * from './event-type.js';
export { readDefinition, type GivenDefinition } from './read-definition.js';
export { sampleData } from './sample-data.js';
export { pathStep } from './schemas/members.js';

export * from './account-id.js';
export * from './errors.js';
export * from './ids.js';
export * from './linked-list.js';
export type { AccountFrom } from './settings/account-from.js';
export * from './settings/secret-files.js';
export * from './time.js';
export * from './value-rules.js';
export * from './version.js';

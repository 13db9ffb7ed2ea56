export { dismissOpenRecords } from './dismiss-records.js';
export type * from './events.js';
export * from './leaving-rejected.js';
export { rejectedMigrations } from './migrations.js';
export { countOpenRejected } from './open-records.js';
export * from './rejected.module.js';
export { SetAsideRecords, type RejectedRecord } from './set-aside-records.js';
export * from './stored-bytes.js';

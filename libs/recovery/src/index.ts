export { RecoveryApiModule } from './recovery-api.module.js';
export type { UndeliveredDismissedFact } from './undelivered/events.js';
export { undeliveredSection } from './undelivered/compare-undelivered.js';

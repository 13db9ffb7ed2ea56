export { RecoveryApiModule } from './recovery-api.module.js';
export type { UndeliveredDismissedFact } from './undelivered/events.js';

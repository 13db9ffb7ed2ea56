export { RecoveryApiModule } from './recovery-api.module.js';

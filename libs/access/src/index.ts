import { ApiKeyEntity } from './keys/api-key.entity.js';

export { AccessApiModule, AccessModule, KeyGuardModule } from './access.module.js';
export type { KeyEvent, NameFields, ReadEvent } from './events.js';
export { CreatedApiKey, NewApiKey, showApiKey } from './keys/api-key.dto.js';
export { API_KEYS_TABLE } from './keys/api-key.entity.js';
export { DashboardLink, NewDashboardLink } from './keys/dashboard-link.dto.js';
export { clearAwayEndedKeys } from './keys/ended-keys.js';
export { foldKey, type Key } from './keys/evolve-key.js';
export { ENVIRONMENT_KEY_ID, issueKey } from './keys/issue-key.js';
export { KeyRing } from './keys/key-ring.js';
export { RevokeApiKey, revokeKeysOf } from './keys/revoke-api-key.js';
export { accessMigrations } from './migrations.js';
export { eraseNames, readNames, recordName } from './names/history-names.js';
export { recordRawBytesRead, recordSecretRead } from './reads/record-reads.js';
export { Allow, AllowAboutCaller, Caller, callerOf, OPERATORS, READERS, type CallerKey } from './roles/access.js';
export * from './roles/call.js';
export { urlMaskingFor } from './roles/url-masking.js';
export { EraseStaffName } from './staff/erase-staff-name.js';
export { StaffSignInModule } from './staff/staff-sign-in.module.js';
export { MOST_WAITING_CALLS, TurnsGuard, WithoutTurns } from './turns/turns.guard.js';

export const accessEntities = [ApiKeyEntity];

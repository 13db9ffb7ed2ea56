import { AccountEntity } from './accounts/account.entity.js';
import { EndpointEntity } from './endpoints/endpoint.entity.js';
import { ApiKeyEntity } from './keys/api-key.entity.js';

export * from './pure.js';
export { AccountsApiModule, AccountsModule } from './accounts.module.js';
export { accountStream, createAccounts, requireAccount, requireOpenAccount } from './accounts/account-rows.js';
export { newAccountIdProblem } from './accounts/account-id.js';
export { GetAccount } from './accounts/get-account.js';
export { ownRetentionMs } from './accounts/payload-retention.js';
export { setSecret } from './accounts/set-secret.js';
export { closeAccount, markAccountErased } from './closing/close-account.js';
export { disableEndpoint } from './endpoints/disable-endpoint.js';
export { endpointNotFound } from './endpoints/endpoint-rows.js';
export { eraseUrlsOfDeleted } from './endpoints/erase-past-urls.js';
export { findEndpoint, loadRouting, type AccountRouting, type RoutingEndpoint } from './endpoints/load-routing.js';
export { lockEndpoints, type LockedEndpoint } from './endpoints/lock-endpoints.js';
export { markBacklogCancelled } from './endpoints/mark-backlog-cancelled.js';
export type { AccountEvent, AccountsEvent, EndpointEvent, KeyEvent, ReadEvent } from './events.js';
export { Allow, AllowAboutCaller, Caller, OPERATORS, READERS, type CallerKey } from './keys/access.js';
export { KeyRing } from './keys/key-ring.js';
export { urlMaskingFor } from './keys/url-masking.js';
export { accountsMigrations } from './migrations.js';
export { recordRawBytesRead } from './reads/record-reads.js';
export { accountsSealedColumns } from './sealed-columns.js';
export { ACCOUNTS, ENDPOINT_URLS, ENDPOINTS, OWN_RETENTIONS, PAUSES } from './sql-fragments.js';
export { MOST_WAITING_CALLS, TurnsGuard, WithoutTurns } from './turns/turns.guard.js';

export const accountsEntities = [AccountEntity, EndpointEntity, ApiKeyEntity];

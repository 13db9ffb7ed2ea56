import { AccountEntity } from './accounts/account.entity.js';
import { EndpointEntity } from './endpoints/endpoint.entity.js';

export * from './pure.js';
export { AccountsApiModule, AccountsModule } from './accounts.module.js';
export {
  accountNotFound,
  accountStream,
  readAccounts,
  lockAccount,
  requireAccount,
  requireOpenAccount,
} from './accounts/account-rows.js';
export { newAccountIdProblem } from './accounts/account-id.js';
export { EndOverlap } from './secrets/end-overlap.js';
export { ownRetentionMs } from './accounts/payload-retention.js';
export { setRetention } from './accounts/set-retention.js';
export { setSecret } from './accounts/set-secret.js';
export { closeAccount, markAccountErased } from './closing/close-account.js';
export { compareSettings } from './compare/compare-settings.js';
export { DeleteEndpoint } from './endpoints/delete-endpoint.js';
export { disableEndpoint, endpointNotFound } from './endpoints/endpoint-rows.js';
export { EndpointChanges } from './endpoints/endpoint.dto.js';
export { eraseUrlsOfDeleted } from './endpoints/erase-past-urls.js';
export { findEndpoint, loadRouting, type AccountRouting, type RoutingEndpoint } from './endpoints/load-routing.js';
export { lockEndpoints } from './endpoints/lock-endpoints.js';
export { markBacklogCancelled } from './endpoints/mark-backlog-cancelled.js';
export type { AccountEvent, EndpointEvent } from './events.js';
export { compileFilter, type Passes } from './filters/compile-filter.js';
export { readShaping } from './options/shaping.js';
export { accountsMigrations } from './migrations.js';
export { ChangeAccountPause } from './pause/pause-account.js';
export { ChangeEndpointPause } from './pause/pause-endpoint.js';
export { accountsSealedColumns } from './sealed-columns.js';
export { ACCOUNTS, ENDPOINT_URLS, ENDPOINTS, OWN_RETENTIONS, PAUSES } from './sql-fragments.js';

export const accountsEntities = [AccountEntity, EndpointEntity];
export { ALERT_ADDRESSES, openAlertEmails, removeAlertEmails } from './alert-emails/alert-emails.js';
export { readWatchedCertificates } from './alert-emails/watched-certificates.js';

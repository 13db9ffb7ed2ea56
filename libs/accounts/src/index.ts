import { AccountEntity } from './accounts/account.entity.js';
import { EndpointEntity } from './endpoints/endpoint.entity.js';
import { ApiKeyEntity } from './keys/api-key.entity.js';

export { AccountsApiModule, AccountsModule } from './accounts.module.js';
export { accountStream, createAccounts, requireAccount } from './accounts/account-rows.js';
export { GetAccount } from './accounts/get-account.js';
export { disableEndpoint } from './endpoints/disable-endpoint.js';
export { endpointNotFound } from './endpoints/endpoint-rows.js';
export { eraseUrlsOfDeleted } from './endpoints/erase-past-urls.js';
export { findEndpoint, loadRouting, type RoutingEndpoint } from './endpoints/load-routing.js';
export { accountsMigrations } from './migrations.js';

export const accountsEntities = [AccountEntity, EndpointEntity, ApiKeyEntity];

import { Module } from '@nestjs/common';
import { AccessModule } from '#access';
import { Settings } from '#platform';
import { AddressPolicy } from '#sender';
import { AccountsController } from './accounts/accounts.controller.js';
import { GetAccountHandler } from './accounts/get-account.js';
import { ListAccountsHandler } from './accounts/list-accounts.js';
import { PutAccountHandler } from './accounts/put-account.js';
import { RotateSecretHandler } from './accounts/rotate-secret.js';
import { EndpointSecretController } from './endpoint-secret/endpoint-secret.controller.js';
import { RotateEndpointSecretHandler } from './endpoint-secret/rotate-endpoint-secret.js';
import { CreateEndpointHandler } from './endpoints/create-endpoint.js';
import { DeleteEndpointHandler } from './endpoints/delete-endpoint.js';
import { EndpointsController } from './endpoints/endpoints.controller.js';
import { GetEndpointHandler } from './endpoints/get-endpoint.js';
import { ListEndpointsHandler } from './endpoints/list-endpoints.js';
import { UpdateEndpointHandler } from './endpoints/update-endpoint.js';
import { CreateApiKeyHandler } from './keys/create-api-key.js';
import { CreateDashboardLinkHandler } from './keys/create-dashboard-link.js';
import { NewKeysController } from './keys/new-keys.controller.js';
import { ChangeAccountPauseHandler } from './pause/pause-account.js';
import { ChangeEndpointPauseHandler } from './pause/pause-endpoint.js';
import { PauseEnds } from './pause/pause-ends.js';
import { PauseController } from './pause/pause.controller.js';
import { GetPublicKeyHandler } from './public-key/get-public-key.js';
import { PublicKeyController } from './public-key/public-key.controller.js';
import { EndOverlapHandler } from './secrets/end-overlap.js';
import { ReadSecretHandler } from './secrets/read-secret.js';

@Module({
  imports: [AccessModule],
  providers: [
    { provide: AddressPolicy, useFactory: (settings: Settings) => new AddressPolicy(settings), inject: [Settings] },
    GetAccountHandler,
    ReadSecretHandler,
    ListAccountsHandler,
    PutAccountHandler,
    RotateSecretHandler,
    EndOverlapHandler,
    GetPublicKeyHandler,
    CreateEndpointHandler,
    DeleteEndpointHandler,
    GetEndpointHandler,
    ListEndpointsHandler,
    UpdateEndpointHandler,
    RotateEndpointSecretHandler,
    ChangeAccountPauseHandler,
    ChangeEndpointPauseHandler,
    CreateApiKeyHandler,
    CreateDashboardLinkHandler,
  ],
})
export class AccountsModule {}

@Module({
  imports: [AccountsModule],
  controllers: [
    AccountsController,
    PublicKeyController,
    EndpointsController,
    EndpointSecretController,
    PauseController,
    NewKeysController,
  ],
  providers: [PauseEnds],
})
export class AccountsApiModule {}

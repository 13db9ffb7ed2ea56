import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ActorsController } from './actors/actors.controller.js';
import { ListActorsHandler } from './actors/list-actors.js';
import { KeyRing } from './keys/key-ring.js';
import { KeyUse } from './keys/key-use.js';
import { KeysController } from './keys/keys.controller.js';
import { ListApiKeysHandler } from './keys/list-api-keys.js';
import { RevokeApiKeyHandler } from './keys/revoke-api-key.js';
import { KeyGuard } from './roles/key.guard.js';
import { ReadOnlyAnswers } from './roles/read-only-answers.js';
import { EraseStaffNameHandler } from './staff/erase-staff-name.js';

@Module({
  providers: [ListActorsHandler, ListApiKeysHandler, RevokeApiKeyHandler, EraseStaffNameHandler, KeyRing],
  exports: [KeyRing],
})
export class AccessModule {}

/** The guard for the routes of all libraries. */
@Module({ imports: [AccessModule], providers: [{ provide: APP_GUARD, useClass: KeyGuard }, KeyUse, ReadOnlyAnswers] })
export class KeyGuardModule {}

@Module({ imports: [AccessModule], controllers: [KeysController, ActorsController] })
export class AccessApiModule {}

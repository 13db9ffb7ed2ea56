import { Module } from '@nestjs/common';
import { CrossAccountRetryController } from './cross-account-retry.controller.js';
import { RecoverEndpointHandler } from './recover-endpoint.js';
import { RecoveryController } from './recovery.controller.js';

@Module({ controllers: [RecoveryController, CrossAccountRetryController], providers: [RecoverEndpointHandler] })
export class RecoveryApiModule {}

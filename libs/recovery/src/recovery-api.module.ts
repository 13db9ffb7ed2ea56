import { Module } from '@nestjs/common';
import { RecoverEndpointHandler } from './recover-endpoint.js';
import { RecoveryController } from './recovery.controller.js';

@Module({ controllers: [RecoveryController], providers: [RecoverEndpointHandler] })
export class RecoveryApiModule {}

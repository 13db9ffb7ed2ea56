import { Global, Module } from '@nestjs/common';
import { EventTypesController } from './api/event-types.controller.js';
import { SaveEventTypeHandler } from './api/save-event-type.js';
import { TypeCache } from './type-cache.js';

@Global()
@Module({ providers: [TypeCache], exports: [TypeCache] })
export class EventTypesModule {}

@Module({ controllers: [EventTypesController], providers: [SaveEventTypeHandler] })
export class EventTypesApiModule {}

import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { OPERATION_INTERCEPTOR } from '#platform';
import { ExpiredKeys } from './expired-keys.js';
import { HeldKeys } from './held-keys.js';
import { IdempotencyGuard } from './idempotency.guard.js';
import { IdempotencyInterceptor } from './idempotency.interceptor.js';
import { UnansweredCalls } from './unanswered-calls.js';

/** Import it after the module whose guard identifies the caller: Nest runs guards in the order of their modules. */
@Global()
@Module({
  providers: [
    HeldKeys,
    UnansweredCalls,
    ExpiredKeys,
    { provide: APP_GUARD, useClass: IdempotencyGuard },
    { provide: OPERATION_INTERCEPTOR, useClass: IdempotencyInterceptor },
  ],
  exports: [OPERATION_INTERCEPTOR],
})
export class IdempotencyModule {}

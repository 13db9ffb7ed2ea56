import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { of, type Observable } from 'rxjs';
import { HeldKeys } from './held-keys.js';
import { takesIdempotencyKey } from './keyed-call.js';
import { UnansweredCalls } from './unanswered-calls.js';
import { answerErased, stillRunning, usedForAnotherRequest } from './refusals.js';
import type { Answer } from './stored-call.js';

const STORED_HEADERS = ['content-type', 'etag', 'cache-control', 'location'];

/** Runs a call with an `Idempotency-Key` once, and gives its repeats the same answer. It comes after every guard. */
@Injectable()
export class IdempotencyInterceptor implements NestInterceptor {
  constructor(
    private readonly heldKeys: HeldKeys,
    private readonly unanswered: UnansweredCalls,
    { httpAdapter }: HttpAdapterHost,
  ) {
    // The answer is taken from Fastify, because an interceptor sees an error before it has become a problem document.
    httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
      if (!takesIdempotencyKey(String(route.method), route.url)) return;
      route.onSend = (request, reply, payload, done): void => {
        const hold = this.unanswered.remove(request)?.hold;
        // Stored before it leaves, so that whoever has seen an answer gets it again from any process.
        if (hold) void this.heldKeys.end(hold, answerToKeep(reply, payload)).then(() => done());
        else done();
      };
    });
  }

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const http = context.switchToHttp();
    const open = this.unanswered.of(http.getRequest<FastifyRequest>());
    if (!open) return next.handle();

    const reply = http.getResponse<FastifyReply>();
    const key = await this.heldKeys.take(open.call);
    switch (key.state) {
      case 'taken':
        open.hold = key.hold;
        open.markDecided();
        return next.handle();
      case 'answered':
        reply.status(key.answer.status).headers({ ...key.answer.headers, 'idempotent-replayed': 'true' });
        return of(key.answer.body);
      case 'running':
        throw stillRunning(reply);
      case 'other-request':
        throw usedForAnotherRequest();
      case 'erased':
        throw answerErased();
    }
  }
}

/** Null for a 429 or 5xx, after which the same call may well succeed, and for a 412, as it may with a newer ETag. */
function answerToKeep(reply: FastifyReply, payload: unknown): Answer | null {
  const status = reply.statusCode;
  if (status === 412 || status === 429 || status >= 500) return null;
  const names = STORED_HEADERS.filter((name) => reply.hasHeader(name));
  const headers = Object.fromEntries(names.map((name) => [name, String(reply.getHeader(name))]));
  return { status, headers, body: typeof payload === 'string' ? payload : '' };
}

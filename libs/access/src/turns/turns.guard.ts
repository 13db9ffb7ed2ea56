import {
  BadRequestException,
  HttpException,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Log } from '#platform';
import type { CallerKey } from '../roles/access.js';
import { Turns, type Turn } from './turns.js';

/** How many calls of one account may wait in a process before its next gets 429. */
export const MOST_WAITING_CALLS = 200;
const LOG_INTERVAL_MS = 10_000;
const NO_TURNS = Symbol('no turns');

type Request = FastifyRequest<{ Params: { account_id?: string } }>;

/** For a route that has limits of its own, and whose callers must never wait for each other here. */
export function WithoutTurns(): MethodDecorator {
  return SetMetadata(NO_TURNS, true);
}

/** Makes every call that came with a key wait for its turn. It must run after the guard that identifies the caller. */
export class TurnsGuard implements CanActivate {
  private readonly turns = new Turns();
  private readonly calls = new WeakMap<FastifyRequest, Turn>();
  private loggedAt = -Infinity;

  constructor(
    fastify: FastifyInstance,
    private readonly log: Log,
  ) {
    // A turn lasts until there is an answer, even if the caller has gone: the work goes on without them.
    fastify.addHook('onSend', (request, _reply, _payload, done) => {
      const call = this.calls.get(request);
      // Whatever arrived while this answer was being built is served before the party's next call.
      if (call) setImmediate(() => this.turns.finish(call));
      done();
    });
  }

  canActivate(context: ExecutionContext): true | Promise<true> {
    if (Reflect.hasOwnMetadata(NO_TURNS, context.getHandler())) return true;
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    return request.caller ? this.waitForTurn(request, http.getResponse<FastifyReply>(), request.caller) : true;
  }

  private waitForTurn(request: Request, reply: FastifyReply, caller: CallerKey): Promise<true> {
    return new Promise((resolve, reject) => {
      const gone = (): void => reject(new BadRequestException('The connection closed before the call had its turn.'));
      if (reply.raw.destroyed) return gone();
      const isCustomer = caller.role === 'account';
      const call: Turn = {
        // All keys of an account share its turns. Staff who look into it do not wait behind the customer.
        party: isCustomer ? `${caller.accountId}` : `${caller.id} ${request.params.account_id ?? ''}`,
        route: `${request.method} ${request.routeOptions.url}`,
        kind: request.method === 'GET' || request.method === 'HEAD' ? 'read' : 'write',
        start: () => resolve(true),
      };
      if (!this.turns.join(call, isCustomer ? MOST_WAITING_CALLS : Infinity)) return reject(this.refusal(caller));
      this.calls.set(request, call);
      reply.raw.once('close', () => {
        if (this.turns.withdraw(call)) gone();
      });
    });
  }

  private refusal({ accountId }: CallerKey): HttpException {
    if (performance.now() - this.loggedAt > LOG_INTERVAL_MS) {
      this.loggedAt = performance.now();
      this.log.warn({ account_id: accountId }, 'an account has too many calls waiting, and further ones get 429');
    }
    return new HttpException(
      `This account already has ${MOST_WAITING_CALLS} calls waiting. Send this one again shortly, and fewer at once.`,
      429,
    );
  }
}

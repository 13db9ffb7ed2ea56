import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { RequestBody } from '#platform';
import { describeCall, takesIdempotencyKey } from './keyed-call.js';
import { UnansweredCalls } from './unanswered-calls.js';
import { stillRunning, usedForAnotherRequest } from './refusals.js';

type Request = FastifyRequest<{ Params: { account_id?: string }; Headers: { 'idempotency-key'?: string } }>;

/**
 * Reads a call's `Idempotency-Key`, and refuses the call if the first one with that key runs in this process.
 * Otherwise the repeat would wait for its turn behind the first, for as long as that takes.
 * It must run after the guard that identifies the caller, and asks nothing of the database.
 */
@Injectable()
export class IdempotencyGuard implements CanActivate {
  constructor(private readonly unanswered: UnansweredCalls) {}

  canActivate(context: ExecutionContext): true | Promise<true> {
    const request = context.getArgByIndex<Request>(0);
    const header = request.headers['idempotency-key'];
    return header === undefined ? true : this.admit(request, context.switchToHttp().getResponse(), header);
  }

  private async admit(request: Request, reply: FastifyReply, header: string): Promise<true> {
    const { caller, method, params, query } = request;
    const route = request.routeOptions.url ?? '';
    if (!caller || !takesIdempotencyKey(method, route)) return true;

    const body = request.body instanceof RequestBody ? await request.body.readObject() : {};
    const call = describeCall({ callerId: caller.id, header, method, route, params, query, body });
    const first = await this.unanswered.add(request, call);
    if (first) throw first.requestDigest === call.requestDigest ? stillRunning(reply) : usedForAnotherRequest();
    return true;
  }
}

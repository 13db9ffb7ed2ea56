import { ConflictException, GoneException, UnprocessableEntityException, type HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** Clients tell this 409 from a route's own by its `Retry-After`. */
export function stillRunning(reply: FastifyReply): HttpException {
  reply.header('retry-after', 1);
  return new ConflictException('The first call with this Idempotency-Key is still running. Ask again shortly.');
}

export function usedForAnotherRequest(): HttpException {
  return new UnprocessableEntityException(
    'This Idempotency-Key was used with another path or body. Use a new key for each new action.',
  );
}

export function answerErased(): HttpException {
  return new GoneException('A call with this Idempotency-Key has been answered, and the answer has been erased.');
}

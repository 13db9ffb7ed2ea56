import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  ConflictError,
  ForbiddenError,
  InvalidInputError,
  NotFoundError,
  UnauthorizedError,
  UnavailableError,
} from '../errors.js';
import type { Log } from '../log.js';
import { allowedMethods } from './allowed-methods.js';
import { problem, PROBLEM_TYPE, type Problem } from './problem.js';

const RETRY_AFTER_SECONDS = 2;

/** Answers every failure, from a handler, Nest or Fastify, with a problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly log: Log,
    private readonly publicPath = '',
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const known = describe(error, request, reply, this.publicPath);
    // The route's pattern is logged, not the URL, which holds whatever the caller typed.
    if (!known)
      this.log.error({ err: error, method: request.method, route: request.routeOptions.url }, 'request failed');
    if (reply.raw.headersSent) reply.raw.destroy();
    else
      sendProblem(
        reply,
        known ?? problem(500, 'The request failed on our side. The cause is in the log of the service.'),
      );
  }
}

export function sendProblem(reply: FastifyReply, body: Problem): void {
  if (body.status === 401) reply.header('www-authenticate', 'Bearer');
  if (body.status === 429 || body.status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.status(body.status).type(PROBLEM_TYPE).send(JSON.stringify(body));
}

function describe(error: unknown, request: FastifyRequest, reply: FastifyReply, publicPath: string): Problem | null {
  if (error instanceof InvalidInputError) return problem(400, error.message, error.errors);
  if (error instanceof UnauthorizedError) return { ...problem(401, error.message), reason: error.reason };
  if (error instanceof ForbiddenError) return problem(403, error.message);
  if (error instanceof NotFoundError) return problem(404, error.message);
  if (error instanceof ConflictError) return problem(409, error.message);
  if (error instanceof UnavailableError) {
    // An underlying cause may name hosts and users, and the caller may not even have a key.
    return problem(
      503,
      error.cause ? 'The database is unavailable or busy. Send the request again shortly.' : error.message,
    );
  }
  if (!(error instanceof HttpException)) return null;

  const status = error.getStatus();
  if (status === 404 && request.is404) return describeMissingRoute(request, reply, publicPath);
  if (status === 413) return problem(413, error.message, [{ field: 'body', message: error.message }]);
  if (status === 415) {
    const message = 'must be application/json';
    const detail = 'The body must be JSON. Add the header "Content-Type: application/json".';
    return problem(415, detail, [{ field: 'Content-Type', message }]);
  }
  return problem(status, error.message);
}

function describeMissingRoute(request: FastifyRequest, reply: FastifyReply, publicPath: string): Problem {
  const [path] = request.url.split('?');
  const methods = allowedMethods(request);
  if (methods.length === 0 || methods.includes(request.method)) {
    return problem(404, `There is no route ${request.method} ${path}. The routes are listed at ${publicPath}/docs.`);
  }
  reply.header('allow', methods.join(', '));
  return problem(405, `${path} does not take ${request.method}. It takes ${methods.join(', ')}.`);
}

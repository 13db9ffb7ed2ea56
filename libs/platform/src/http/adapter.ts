import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { sendProblem } from './problem.filter.js';
import { problem, PROBLEM_TYPE, type Problem } from './problem.js';
import { withoutPublicPath } from './public-path.js';
import { BodyMemory, RequestBody } from './request-body.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Set by `@Operation`. */
    bodyBytes?: number;
  }
}

const HEADERS_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 30_000;
/** Longer than any URL that fits in Node's 16 KiB of headers, so that an overlong id is the route's to refuse. */
const MAX_PARAM_LENGTH = 16_384;

class UnreadBodyAdapter extends FastifyAdapter {
  override registerParserMiddleware(): void {
    const memory = new BodyMemory();
    this.instance.removeAllContentTypeParsers();
    this.instance.addContentTypeParser('*', ({ routeOptions }, request, done) => {
      done(null, new RequestBody({ request, memory, objectLimit: routeOptions.config.bodyBytes }));
    });
  }
}

export interface HttpOptions {
  /** Taken off a URL before anything else sees it, so routes, guards and logs know only the paths at the root. */
  publicPath?: string;
  headersMs?: number;
  requestMs?: number;
}

/** Fastify, set to leave bodies to the routes and to answer even unreadable requests with a problem document. */
export function createHttpAdapter({
  publicPath,
  headersMs = HEADERS_TIMEOUT_MS,
  requestMs = REQUEST_TIMEOUT_MS,
}: HttpOptions = {}): FastifyAdapter {
  return new UnreadBodyAdapter({
    rewriteUrl: publicPath ? ({ url = '' }: IncomingMessage) => withoutPublicPath(url, publicPath) : undefined,
    requestTimeout: requestMs,
    // No route has Nest middleware.
    skipMiddie: true,
    // Fastify's own 503 is not a problem document; a request that arrives while closing is served, then its socket closed.
    return503OnClosing: false,
    routerOptions: { maxParamLength: MAX_PARAM_LENGTH, ignoreTrailingSlash: true },
    http: { headersTimeout: headersMs, connectionsCheckingInterval: 1000 },
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (_error: unknown, _request: unknown, reply: FastifyReply) => {
      const errors = [{ field: 'path', message: 'has a % that does not begin a UTF-8 escape' }];
      sendProblem(reply, problem(400, 'The path of the URL cannot be decoded.', errors));
    },
  });
}

function refuseUnreadable(error: Error & { code?: string }, socket: Duplex): void {
  if (socket.writable && error.code !== 'ECONNRESET') {
    const answer = describeUnreadable(error.code);
    const body = JSON.stringify(answer);
    const head = `HTTP/1.1 ${answer.status} ${answer.title}\r\nContent-Type: ${PROBLEM_TYPE}\r\nConnection: close`;
    socket.write(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
  socket.destroy();
}

function describeUnreadable(code: string | undefined): Problem {
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') return problem(408, 'The request took too long to arrive.');
  if (code === 'HPE_HEADER_OVERFLOW') return problem(431, 'The URL and headers may be at most 16 KiB together.');
  return problem(400, 'The request is not valid HTTP/1.1. Spaces and other special characters in a URL need escaping.');
}

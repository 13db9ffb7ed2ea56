import type { FastifyInstance } from 'fastify';
import type { Log } from '../log.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set once the key is recognised, even if it may not call the route. */
    keyId?: string;
  }
}

/**
 * Logs a line for each call under /v1. It has the route's pattern, never the URL, which holds whatever the caller
 * typed. Publishing is logged at `debug`, and is not even timed unless `logsDebug`.
 */
export function logAccess(fastify: FastifyInstance, log: Log, logsDebug: boolean): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const { method, url } = request;
    const pattern = request.routeOptions.url;
    // The dashboard's `/*` also takes the paths under /v1 that have no route.
    const route = pattern?.startsWith('/v1/') ? pattern : null;
    const publishes = method === 'POST' && route === '/v1/messages';
    if (publishes ? logsDebug : (route ?? url).startsWith('/v1/')) {
      const start = performance.now();
      // Unlike Fastify's `onResponse`, this also comes when the caller goes away before the answer.
      reply.raw.once('close', () => {
        const status = reply.raw.headersSent ? reply.raw.statusCode : null;
        const duration_ms = Math.round((performance.now() - start) * 10) / 10;
        log[publishes ? 'debug' : 'info'](
          { key_id: request.keyId ?? null, method, route, status, duration_ms },
          'request',
        );
      });
    }
    done();
  });
}

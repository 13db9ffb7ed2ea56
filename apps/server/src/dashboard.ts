import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('pdfrelay-webhooks/package.json'));
const BUILT_PAGES = join(PACKAGE_ROOT, 'dist', 'dashboard');
const NOT_BUILT = 'The dashboard has not been built. Run "npm run build", then reload. The API works without it.\n';
const NEVER_A_PAGE = /^\/(v1|health|metrics|docs|assets)([/?]|$)/;

/** Serves the dashboard's files, and its one page at every address that a browser may open. Call before `listen`. */
export function serveDashboard(
  app: NestFastifyApplication,
  settings: { dashboardFrameAncestors: string[] },
  folder = BUILT_PAGES,
): void {
  const headers = securityHeaders(settings.dashboardFrameAncestors);

  // A scope of its own keeps these headers, and the file server, away from the API's routes.
  void app
    .getHttpAdapter()
    .getInstance()
    .register(async (scope: FastifyInstance) => {
      scope.addHook('onRequest', (_request, reply, done) => {
        void reply.headers(headers);
        done();
      });
      // Each asset has a hash of its content in its name.
      await scope.register(fastifyStatic, {
        root: join(folder, 'assets'),
        prefix: '/assets/',
        immutable: true,
        maxAge: '1y',
        index: false,
        suppressWarning: true,
      });
      scope.get('/*', (request, reply) => {
        if (!wantsPage(request)) return reply.callNotFound();
        if (!existsSync(join(folder, 'index.html'))) return reply.status(503).type('text/plain').send(NOT_BUILT);
        return reply.header('cache-control', 'no-cache').sendFile('index.html', folder, { cacheControl: false });
      });
    });
}

/** A program that mistypes a route gets the API's 404, not a page with status 200. */
function wantsPage({ url, headers }: FastifyRequest): boolean {
  if (url === '/' || url.startsWith('/?')) return true;
  return !NEVER_A_PAGE.test(url) && (headers.accept?.includes('text/html') ?? false);
}

function securityHeaders(frameAncestors: string[]): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    `frame-ancestors ${frameAncestors.join(' ') || "'none'"}`,
  ];
  return {
    'content-security-policy': policy.join('; '),
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
  };
}

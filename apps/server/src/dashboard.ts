import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { isOwnPath, type Settings } from '#platform';

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('pdfrelay-webhooks/package.json'));
const BUILT_PAGES = join(PACKAGE_ROOT, 'dist', 'dashboard');
const NOT_BUILT = 'The dashboard has not been built. Run "npm run build", then reload. The API works without it.\n';

type PageSettings = Pick<Settings, 'dashboardFrameAncestors' | 'publicPath' | 'publicUrl' | 'oidc'>;

/** Serves the dashboard's files, and its one page at every address that a browser may open. Call before `listen`. */
export function serveDashboard(app: NestFastifyApplication, settings: PageSettings, folder = BUILT_PAGES): void {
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
      scope.get('/*', async (request, reply) => {
        if (!wantsPage(request)) return reply.callNotFound();
        const file = join(folder, 'index.html');
        if (!existsSync(file)) return reply.status(503).type('text/plain').send(NOT_BUILT);
        const page = withSettings(await readFile(file, 'utf8'), settings);
        return reply.header('cache-control', 'no-cache').type('text/html; charset=utf-8').send(page);
      });
    });
}

/**
 * The page finds its files and the API from its `<base>`. That has the prefix even when the request had none, since a
 * proxy may have taken it off; what is under the prefix can be reached without the proxy too.
 */
function withSettings(page: string, { publicPath, publicUrl, dashboardFrameAncestors, oidc }: PageSettings): string {
  const tags = [
    `<meta name="frame-ancestors" content="${attribute(dashboardFrameAncestors.join(' '))}" />`,
    // At PUBLIC_URL, because the provider sends the browser back there, and the flow's cookie must be that host's.
    oidc ? `<meta name="staff-sign-in" content="${attribute(`${publicUrl ?? ''}/v1/sign-in`)}" />` : '',
    `<base href="${attribute(publicPath)}/"`,
  ];
  return page.replace('<base href="/"', () => tags.join(''));
}

function attribute(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}

/** A program that mistypes a route gets the API's 404, not a page with status 200. */
function wantsPage({ url, headers }: FastifyRequest): boolean {
  if (url === '/' || url.startsWith('/?')) return true;
  return !isOwnPath(url) && (headers.accept?.includes('text/html') ?? false);
}

function securityHeaders(frameAncestors: string[]): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'self'",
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

import type { Browser } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, openTab, settled } from '../dashboard/browser.js';
import { navigate } from '../dashboard/scene.js';
import { Api, freePort, newCustomer, runCli, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startNginx } from '../harness/nginx.js';

const PREFIX = '/tools/webhooks';
const WAYS = ['through a proxy that keeps the prefix', 'through one that strips it', 'at the root'] as const;

describe.skipIf(lacks('nginx', 'chromium'))('a PUBLIC_URL with a path', () => {
  let server: Server;
  let browser: Browser;
  let roots: Record<(typeof WAYS)[number], string>;

  beforeAll(async () => {
    const port = await freePort();
    // As on a shared host, nothing outside the prefix leads to the service.
    const proxy = async (location: string, upstreamPath: string): Promise<string> => {
      const pass = `location ${location} { proxy_pass http://127.0.0.1:${port}${upstreamPath}; }`;
      return (await startNginx({ server: `${pass} location / { return 418; }` })).origin + PREFIX;
    };
    const [keeping, stripping] = [await proxy(PREFIX, ''), await proxy(`${PREFIX}/`, '/')];
    const env = { PORT: String(port), PUBLIC_URL: `${keeping}/` };
    [server, browser] = await Promise.all([startServer({ env }), launchBrowser()]);
    roots = { [WAYS[0]]: keeping, [WAYS[1]]: stripping, [WAYS[2]]: server.url };
  });

  describe.each(WAYS)('reached %s', (way) => {
    it('serves the API with the same guards, errors and log lines', async () => {
      const api = new Api(roots[way]);
      const customer = await newCustomer(api);
      const { body: key } = await api.post('/v1/api-keys', { role: 'producer' });

      expect((await api.post('/v1/messages', customer.job('job_1'), { key: key.key })).status).toBe(202);
      await customer.receiver.waitFor(1);
      expect((await api.get(customer.path, { key: null })).status).toBe(401);
      expect((await api.get(customer.path, { key: key.key })).status).toBe(403);
      expect((await api.get(`${customer.path}/deliveries?colour=red`)).status).toBe(400);
      expect((await api.delete('/v1/me')).status).toBe(405);
      expect((await api.get('/health/ready')).status).toBe(200);
      expect(await api.get('/v1/nothing', { headers: { accept: 'text/html' } })).toMatchObject({
        status: 404,
        body: { detail: expect.stringContaining(`${PREFIX}/docs`) },
      });
      const logged = await waitFor(() => server.logs.find(({ key_id }) => key_id === key.id));
      expect(logged).toMatchObject({ route: '/v1/accounts/:account_id', status: 403 });
    });

    it.each(['/docs', '/docs/'])('serves %s with its scripts, and names a server that answers', async (path) => {
      const api = new Api(roots[way]);
      const [{ body: html }, { body: document }] = [await api.get(path), await api.get('/openapi.json')];
      const resolve = (reference: string): string => new URL(reference, api.url + path).href;
      const scripts = [...html.matchAll(/<script src="([^"]+)"/g)].map(([, source]) => resolve(source));

      const answers = await Promise.all(scripts.map((url) => new Api(url).get('')));
      expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
      expect(document.servers).toEqual([{ url: PREFIX }]);
      expect((await new Api(resolve(document.servers[0].url)).get('/v1/me')).status).toBe(200);
    });

    it('serves a dashboard that signs in from a link, stays where it was opened, and survives a reload', async () => {
      const customer = await newCustomer(server);
      await server.post('/v1/messages', customer.job('job_shown'));
      const [delivery] = await customer.deliveries();
      const { body: link } = await new Api(roots[way]).post(`${customer.path}/dashboard-links`, {});
      expect(link.url).toBe(`${roots[WAYS[0]]}/#token=${link.token}`);
      const { page, complaints } = await openTab(browser);

      // Without the final slash, as people type it.
      await page.goto(`${roots[way]}#token=${link.token}`);
      await navigate(page, 'Deliveries');
      await page.locator(`a[href*="${delivery.id}"]`).first().click();
      await page.waitForURL(`${roots[way]}/accounts/${customer.id}/deliveries/${delivery.id}`);
      await page.reload();
      await settled(page);

      expect(await page.locator('main').textContent()).toContain('job_shown');
      expect(complaints).toEqual([]);
      await page.context().close();
    });
  });

  it('is a --url for the command line', async () => {
    const exit = await runCli(['accounts', 'list', '--url', roots[WAYS[0]], '--key', server.adminKey]);

    expect(exit).toMatchObject({ code: 0, stderr: '' });
  });
});

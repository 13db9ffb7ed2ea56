import { expect } from 'vitest';
import { Api, deliversOne, type Child } from '../harness/index.js';

/** A `serve` process, however it was installed, delivers a webhook and serves the dashboard and the API's docs. */
export async function expectToServe(serve: Child): Promise<Api> {
  const [, url = ''] = await serve.waitForOutput(/"url":"([^"]+)".*"msg":"listening"/, 600_000);
  const api = new Api(url);

  await deliversOne(api);
  const page = await api.get('/');
  const script = /<script[^>]* src="([^"]+)"/.exec(page.body)?.[1] ?? 'none';

  expect((await api.get(new URL(script, url).pathname)).headers.get('content-type')).toContain('javascript');
  expect((await api.get('/docs')).status).toBe(200);
  return api;
}

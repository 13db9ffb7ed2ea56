import { describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import { Api, createDatabase, freePort, runCli, scrape, spawnCli, startProxy, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

it('METRICS_PORT must differ from PORT', () => {
  const load = () => loadSettings({ ...TEST_ENV, DATABASE_URL: 'postgres://', PORT: '', METRICS_PORT: '3000' });

  expect(load).toThrow('METRICS_PORT must differ from PORT');
});

describe.skipIf(lacks('postgres'))('METRICS_PORT', () => {
  it('alone has the metrics without a key, and nothing else, while the start waits for the database and afterwards', async () => {
    const database = await createDatabase(undefined, process.env.TEST_TEMPLATE_DATABASE);
    const link = await startProxy(database.url);
    link.refuse();
    const env = {
      ...TEST_ENV,
      DATABASE_URL: link.through(database.url),
      METRICS_PORT: '0',
      ROLES: 'dispatch',
      PUBLIC_URL: 'http://localhost/hooks',
    };
    const serve = spawnCli(['serve'], { env });
    const [, url = '', metricsUrl = ''] = await serve.waitForOutput(/"url":"([^"]+)","metrics_url":"([^"]+)\/metrics"/);
    const [main, metrics] = [new Api(url), new Api(metricsUrl)];
    const expectMetricsApart = async (databaseUp: number): Promise<void> => {
      expect(await scrape(metrics, { key: null })).toMatchObject({ 'dependency_up{part="database"}': databaseUp });
      for (const path of ['/', '/v1/accounts', '/docs']) expect((await metrics.get(path)).status, path).toBe(404);
      for (const path of ['/metrics', '/metrics/', '/hooks/metrics']) {
        expect((await main.get(path, { key: null })).status, path).toBe(databaseUp ? 401 : 503);
      }
      expect((await main.get('/hooks/health/live')).status).toBe(200);
    };

    await expectMetricsApart(0);

    link.restore();
    await serve.waitForOutput(/"msg":"listening"/);
    await expectMetricsApart(1);
    expect(await scrape(main)).toMatchObject({ 'dependency_up{part="database"}': 1 });
    expect((await serve.stop()).code).toBe(0);
  });

  it('stops the start when it is taken', async () => {
    const taken = await startProxy(await freePort());
    const { url } = await createDatabase(undefined, process.env.TEST_TEMPLATE_DATABASE);

    const exit = await runCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL: url, METRICS_PORT: `${taken.port}` } });

    expect(exit).toMatchObject({ code: 1, stderr: expect.stringContaining('METRICS_PORT and HOST must give a free') });
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_KEY, Api, Child, freePort, programPath, REPOSITORY, temporaryFolder } from '../harness/index.js';

/** A real Prometheus on loopback, which scrapes the servers and evaluates deploy/alerts.yml. */
export class Prometheus {
  constructor(private readonly api: Api) {}

  /** The first whole second since `from` at which the PromQL expression had a result, or null. In epoch milliseconds. */
  async firstTrue(expression: string, from: number): Promise<number | null> {
    const [start, end] = [Math.ceil(from / 1000), Math.floor(Date.now() / 1000)];
    if (end < start) return null;
    const range = { start: String(start), end: String(end), step: '1' };
    const series = await this.ask<{ values: [[number, string]] }>('query_range', { query: expression, ...range });
    return series.length > 0 ? 1000 * Math.min(...series.map(({ values }) => values[0][0])) : null;
  }

  async isTrue(expression: string): Promise<boolean> {
    return (await this.ask('query', { query: expression })).length > 0;
  }

  private async ask<Series>(route: string, parameters: Record<string, string>): Promise<Series[]> {
    const { status, body } = await this.api.get(`/api/v1/${route}?${new URLSearchParams(parameters)}`, { key: null });
    if (status !== 200) throw new Error(`Prometheus answered ${status} to ${parameters.query}: ${body.error ?? body}`);
    return body.data.result;
  }
}

export async function startPrometheus(servers: Api[], scrapeSeconds: number): Promise<Prometheus> {
  const folder = temporaryFolder('prometheus');
  const targets = servers.map(({ url }) => new URL(url).host);
  const config = {
    global: { scrape_interval: `${scrapeSeconds}s` },
    rule_files: [join(REPOSITORY, 'deploy/alerts.yml')],
    scrape_configs: [
      { job_name: 'pdfrelay-webhooks', authorization: { credentials: ADMIN_KEY }, static_configs: [{ targets }] },
    ],
  };
  writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const child = new Child(programPath('prometheus'), [
    `--config.file=${join(folder, 'prometheus.yml')}`,
    `--storage.tsdb.path=${join(folder, 'data')}`,
    `--web.listen-address=${address}`,
  ]);
  const api = new Api(`http://${address}`);
  await child.waitUntil('be ready', async () => (await api.get('/-/ready', { key: null })).status === 200);
  return new Prometheus(api);
}

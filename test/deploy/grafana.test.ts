import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  Child,
  createTopic,
  freePort,
  newCustomer,
  programPath,
  REPOSITORY,
  startServer,
  temporaryFolder,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const JOB = 'webhooks-under-test';
const dashboard = JSON.parse(readFileSync(join(REPOSITORY, 'deploy/grafana-dashboard.json'), 'utf8'));
const queries: { title: string; expr: string; legendFormat?: string }[] = dashboard.panels.flatMap(
  ({ title, targets = [] }: any) => targets.map((target: object) => ({ title, ...target })),
);

describe.skipIf(lacks('prometheus', 'postgres', 'kafka'))('the Grafana dashboard, on a real Prometheus', () => {
  let prometheus: Child;
  let address: string;

  async function ask(path: string, parameters: Record<string, string>): Promise<any> {
    const response = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`);
    if (!response.ok) throw new Error(await response.text());
    return ((await response.json()) as any).data;
  }

  /** The series that have a number, with Grafana's variables filled in. */
  async function seriesOf(expr: string): Promise<any[]> {
    const query = expr.replaceAll('$job', JOB).replaceAll('$__rate_interval', '10m');
    return (await ask('query', { query })).result.filter(({ value }: any) => Number.isFinite(Number(value[1])));
  }

  beforeAll(async () => {
    // With Kafka, a missing topic and an archive, every panel has something to show.
    const topic = await createTopic();
    const [metricsPort, folder] = [await freePort(), temporaryFolder('prometheus')];
    const server = await startServer({
      env: {
        ...topic.env,
        KAFKA_TOPICS: `${topic.name},${topic.name}.missing`,
        ARCHIVE_URL: pathToFileURL(temporaryFolder('archive')).href,
        ARCHIVE_AFTER: '30d',
        METRICS_PORT: String(metricsPort),
      },
    });
    const scrape = {
      job_name: JOB,
      scrape_interval: '2s',
      static_configs: [{ targets: [`127.0.0.1:${metricsPort}`] }],
    };
    writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify({ scrape_configs: [scrape] }));
    address = `127.0.0.1:${await freePort()}`;
    const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
    prometheus = new Child(programPath('prometheus'), flags, { cwd: folder });
    // A rate needs a sample from before the traffic.
    await prometheus.waitUntil('scrape', async () => (await seriesOf('pdfrelay_attempts_total')).length);

    const customer = await newCustomer(server);
    await topic.produce([customer.job('job_1')]);
    await topic.consumed();
    await customer.received();
  });

  it('offers the job that scrapes the service', async () => {
    const variable = dashboard.templating.list.find(({ name }: any) => name === 'job');
    const [, metric = '', label] = /^label_values\((\w+), (\w+)\)$/.exec(variable.query) ?? [];

    expect(await ask(`label/${label}/values`, { 'match[]': metric })).toEqual([JOB]);
  });

  it.each(queries)('has data for $title, with the labels that its legend shows (%#)', async (query) => {
    const series = await prometheus.waitUntil(`answer ${query.expr}`, async () => (await seriesOf(query.expr))[0]);

    const shown = query.legendFormat?.match(/(?<=\{\{)\w+/g) ?? [];
    expect(Object.keys(series.metric)).toEqual(expect.arrayContaining(shown));
  });
});

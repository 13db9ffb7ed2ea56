import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { LIBRARY_SECRETS, SECRET_SETTINGS, STORAGE_FORMAT, VERSION } from '#platform';
import { lacks } from '../harness/needs.js';
import { CHART, EVERYTHING, helm, ofKind, render } from './chart.js';

const read = (name: string): string => readFileSync(join(CHART, name), 'utf8');
const selects = (selector: object, labels: Record<string, string>): boolean =>
  Object.entries(selector).every(([name, value]) => labels[name] === value);

it("the chart has the package's version and storage format, and offers exactly the secrets that can come from a file", () => {
  const offered = JSON.parse(read('values.schema.json')).definitions.secrets.propertyNames.enum;

  expect(parse(read('Chart.yaml'))).toMatchObject({
    appVersion: VERSION,
    annotations: { 'storage-format': `${STORAGE_FORMAT}` },
  });
  expect(new Set(offered)).toEqual(new Set([...SECRET_SETTINGS, ...LIBRARY_SECRETS]));
});

describe.skipIf(lacks('helm'))('the Helm chart', () => {
  let plain: any[];
  let full: any[];
  beforeAll(async () => {
    [plain, full] = await Promise.all([render(), render(EVERYTHING)]);
  });

  it.each([{}, EVERYTHING])('passes the strict lint (%#)', async (values) => {
    expect(await helm(['lint', '--strict', CHART], values)).toContain('0 chart(s) failed');
  });

  it('takes the example in the docs', async () => {
    const [, example = ''] = /```yaml\n(.*?)```/s.exec(read('../docs/kubernetes.md')) ?? [];
    const [{ spec }] = ofKind(await render(parse(example)), 'Deployment');

    expect(spec.template.spec.containers[0].env).toContainEqual({
      name: 'KAFKA_SASL_PASSWORD_FILE',
      value: '/etc/pdfrelay/secrets/KAFKA_SASL_PASSWORD',
    });
  });

  it('by default needs no operator and makes no Secret', () => {
    const kinds = plain.map(({ kind }) => kind).sort();

    expect(kinds).toEqual(['Deployment', 'Job', 'PodDisruptionBudget', 'Service', 'Service']);
  });

  it('gives each role its own replicas and resources, or else the common ones', () => {
    const sizes = ofKind(full, 'Deployment').map(({ metadata, spec }) => [
      metadata.name,
      [spec.replicas, spec.template.spec.containers[0].resources.requests.cpu],
    ]);

    expect(Object.fromEntries(sizes)).toEqual({
      'webhooks-api': [2, '250m'],
      'webhooks-ingest': [0, '250m'],
      'webhooks-dispatch': [5, 1],
    });
  });

  it('sends traffic only to pods with the api role, scrapes all that serve, and gives each Deployment a budget', () => {
    const reached = (objects: any[]) =>
      Object.fromEntries(
        ofKind(objects, 'Service', 'PodDisruptionBudget').map(({ kind, metadata, spec }) => [
          `${kind} ${metadata.name}`,
          ofKind(objects, 'Deployment', 'Job')
            .map((workload) => workload.spec.template.metadata.labels)
            .filter((labels) => selects(spec.selector.matchLabels ?? spec.selector, labels))
            .map((labels) => labels['app.kubernetes.io/component'])
            .sort(),
        ]),
      );

    expect(reached(plain)).toEqual({
      'Service webhooks': ['all'],
      'Service webhooks-metrics': ['all'],
      'PodDisruptionBudget webhooks': ['all'],
    });
    expect(reached(full)).toEqual({
      'Service webhooks': ['api'],
      'Service webhooks-metrics': ['api', 'dispatch', 'ingest'],
      'PodDisruptionBudget webhooks-api': ['api'],
      'PodDisruptionBudget webhooks-ingest': ['ingest'],
      'PodDisruptionBudget webhooks-dispatch': ['dispatch'],
    });
  });

  it('has the rules of alerts.yml, scrapes under the job name that they expect, and carries the dashboard', () => {
    const [{ spec: monitor }] = ofKind(full, 'ServiceMonitor');
    const scraped = ofKind(full, 'Service').filter(({ metadata }) =>
      selects(monitor.selector.matchLabels, metadata.labels),
    );

    expect(ofKind(full, 'PrometheusRule')[0].spec).toEqual(parse(read('alerts.yml')));
    expect(scraped).toMatchObject([{ spec: { ports: [{ name: monitor.endpoints[0].port }] } }]);
    expect(read('alerts.yml')).toContain(`up{job="${scraped[0].metadata.labels[monitor.jobLabel]}"}`);
    expect(Object.values(ofKind(full, 'ConfigMap')[0].data)).toEqual([read('grafana-dashboard.json')]);
  });

  it("takes the ingress's host and path from PUBLIC_URL", () => {
    expect(ofKind(full, 'Ingress')[0].spec.rules).toMatchObject([
      { host: 'pdfrelay.invalid', http: { paths: [{ path: '/webhooks' }] } },
    ]);
  });

  it.each([
    [null, 50],
    ['2500ms', 23],
    ['1.5 m', 110],
    ['1h', 3620],
  ])('with a REQUEST_TIMEOUT of %s gives a pod %i s to stop', async (REQUEST_TIMEOUT, seconds) => {
    const [{ spec }] = ofKind(await render({ settings: { REQUEST_TIMEOUT } }), 'Deployment');

    expect(spec.template.spec.terminationGracePeriodSeconds).toBe(seconds);
  });

  it('without the migration job leaves the pods to migrate', async () => {
    const objects = await render({ migration: { enabled: false } });

    expect(ofKind(objects, 'Job')).toEqual([]);
    expect(JSON.stringify(objects)).not.toContain('MIGRATE_ON_START');
  });

  it.each([
    [{ settings: { REQUEST_TIMEOUT: 30 } }, 'REQUEST_TIMEOUT must be a duration with a unit'],
    [{ settings: { PORT: 80 } }, 'The chart sets PORT'],
    [{ settings: { DATABASE_URL: 'postgres://' } }, 'DATABASE_URL is in both settings and secrets'],
    [{ extraEnv: [{ name: 'REQUEST_TIMEOUT', value: '5m' }] }, 'extraEnv must not set REQUEST_TIMEOUT'],
    [{ secrets: { KAFKA_BROKERS: {} } }, 'KAFKA_BROKERS'],
    [{ existingSecret: '' }, 'needs a secret, or existingSecret'],
    [{ ingress: { enabled: true } }, 'settings.PUBLIC_URL'],
    [{ replicaCount: 3 }, 'replicaCount'],
  ])('refuses %j', async (values, message) => {
    await expect(render(values)).rejects.toThrow(message);
  });
});

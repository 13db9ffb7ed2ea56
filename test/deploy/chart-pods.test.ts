// There is no container engine here, so each pod's command and environment go to the built program itself.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  Api,
  createDatabase,
  deliversOne,
  freePort,
  scrape,
  spawnCli,
  temporaryFolder,
  TEST_ENV,
  type Child,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { ofKind, render } from './chart.js';

type Secrets = Record<string, Record<string, string>>;

interface Pod {
  container: any;
  process: Child;
  /** The origin that stands for each named port. */
  origins: Record<string, string>;
}

/** Does the kubelet's part. The Secrets' mount becomes a folder, and the container's ports free ones on loopback. */
async function startPod({ spec: { template } }: any, secrets: Secrets, root: string): Promise<Pod> {
  const [container] = template.spec.containers;
  const [{ name: volumeName, mountPath }] = container.volumeMounts;
  const mount = temporaryFolder('secrets');
  for (const { secret } of template.spec.volumes.find(({ name }: any) => name === volumeName).projected.sources) {
    for (const { key, path } of secret.items) writeFileSync(join(mount, path), `${secrets[secret.name]![key]!}\n`);
  }
  const ports = new Map<string, string>();
  const origins: Pod['origins'] = {};
  for (const { name, containerPort } of container.ports ?? []) {
    const port = await freePort();
    ports.set(String(containerPort), String(port));
    origins[name] = `http://127.0.0.1:${port}`;
  }
  const variables = container.env.map(({ name, value }: any) => [
    name,
    ports.get(value) ?? value.replace(mountPath, mount).replace(/^0\.0\.0\.0$/, '127.0.0.1'),
  ]);
  const env = { ...Object.fromEntries(variables), HOME: root, TMPDIR: root };
  return { container, origins, process: spawnCli(container.args, { env, cwd: root }) };
}

async function passes({ container, origins }: Pod, probe: string): Promise<boolean> {
  const { port, path } = container[probe].httpGet;
  return (await fetch(origins[port] + path)).ok;
}

describe.skipIf(lacks('helm', 'postgres'))("the Helm chart's pods", () => {
  it('migrate, pass their probes, deliver a webhook between them, write no file and stop cleanly', async () => {
    const { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY } = TEST_ENV;
    const secrets = {
      'pdfrelay-webhooks': { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY },
      postgres: { uri: (await createDatabase()).url },
    };
    const objects = await render({
      splitRoles: true,
      secrets: { DATABASE_URL: { secret: 'postgres', key: 'uri' } },
      settings: { ALLOWED_NETWORKS: ['127.0.0.0/8', '::1/128'], DISPATCH_CONCURRENCY: 100, ALLOW_HTTP: false },
    });
    const root = temporaryFolder('root');

    const job = await startPod(ofKind(objects, 'Job')[0], secrets, root);
    expect(await job.process.exited).toMatchObject({ code: 0, stdout: expect.stringContaining('Applied') });

    const pods = await Promise.all(ofKind(objects, 'Deployment').map((each) => startPod(each, secrets, root)));
    for (const pod of pods) {
      await pod.process.waitUntil('be ready', () => passes(pod, 'readinessProbe'));
      expect([await passes(pod, 'startupProbe'), await passes(pod, 'livenessProbe')]).toEqual([true, true]);
      expect(await scrape(new Api(pod.origins.metrics), { key: null })).toMatchObject({
        'dependency_up{part="database"}': 1,
      });
      expect(pod.container.securityContext.readOnlyRootFilesystem).toBe(true);
    }
    const api = pods.find(({ process }) => process.output.includes('"roles":["api"]'));
    await deliversOne(new Api(api!.origins.http!));

    const exits = await Promise.all(pods.map(({ process }) => process.stop()));
    expect(exits.map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(readdirSync(root)).toEqual([]);
  });
});

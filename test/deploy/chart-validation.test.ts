import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_2, releasedCommand } from '../harness/released.js';
import { startApiServer, type ApiServer } from './api-server.js';
import { CHART, EVERYTHING, helm, ofKind, render } from './chart.js';

const NAMESPACE = 'restricted';
/** As long as Helm allows. */
const LONG_RELEASE = 'r'.repeat(53);

/** Stands in for one of the Prometheus Operator's definitions. The API server then checks all but the `spec`. */
function operatorKind(kind: string): object {
  const plural = `${kind.toLowerCase()}s`;
  const spec = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    metadata: { name: `${plural}.monitoring.coreos.com` },
    spec: {
      group: 'monitoring.coreos.com',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

describe.skipIf(lacks('helm', 'kube-apiserver', 'etcd', 'git'))(
  "the Helm chart, before Kubernetes's API server",
  () => {
    let kubernetes: ApiServer;

    function collection({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
      const plural = kind.toLowerCase().replace(/s$/, 'se') + 's';
      return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/${NAMESPACE}/${plural}`;
    }

    /** What the server has against this object, unknown fields included. Nothing is stored. */
    async function objections(object: any): Promise<string[]> {
      const path = `${collection(object)}?dryRun=All&fieldValidation=Strict`;
      const { status, body } = await kubernetes.call('POST', path, object);
      return status === 201 ? [] : [`${object.kind} ${object.metadata.name}: ${body.message ?? body}`];
    }

    function podOf({ metadata, spec: { template } }: any): object {
      return { apiVersion: 'v1', kind: 'Pod', ...template, metadata: { ...template.metadata, name: metadata.name } };
    }

    beforeAll(async () => {
      kubernetes = await startApiServer();
      const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
      await kubernetes.call('POST', '/api/v1/namespaces', { metadata: { name: NAMESPACE, labels } });
      for (const kind of ['ServiceMonitor', 'PrometheusRule']) {
        await kubernetes.call('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', operatorKind(kind));
      }
      const known = () => kubernetes.call('GET', '/apis/monitoring.coreos.com/v1');
      await waitFor(async () => (await known()).body.resources?.length === 2);
    });

    it.each([
      ['default values', {}, 'webhooks'],
      ['every option, and the longest name', EVERYTHING, LONG_RELEASE],
    ])('with %s has valid objects, whose pods meet the restricted standard', async (_, values, release) => {
      const objects = await render(values, release);
      const pods = ofKind(objects, 'Deployment', 'Job').map(podOf);

      expect((await Promise.all([...objects, ...pods].map(objections))).flat()).toEqual([]);
    });

    it('is refused when its values bring a misspelt field, or a pod that runs as root', async () => {
      const [misspelt] = ofKind(await render({ securityContext: { readOnlyRoot: true } }), 'Deployment');
      const [asRoot] = ofKind(await render({ podSecurityContext: { runAsUser: 0 } }), 'Job');

      expect(await objections(misspelt)).toEqual([expect.stringContaining('unknown field')]);
      expect(await objections(podOf(asRoot))).toEqual([expect.stringContaining('violates PodSecurity')]);
    });

    it('installs as one Deployment, and upgrades to one for each role', async () => {
      // No controller would run the hook's Job.
      const args = ['upgrade', '--install', 'live', CHART, '--no-hooks', '-n', NAMESPACE, ...kubernetes.helmFlags];
      const deployments = async (): Promise<string[]> => {
        const { body } = await kubernetes.call('GET', collection({ apiVersion: 'apps/v1', kind: 'Deployment' }));
        return body.items.map(({ metadata }: any) => metadata.labels['app.kubernetes.io/component']).sort();
      };

      expect(await helm(args)).toContain('port-forward service/live-pdfrelay-webhooks 3000:80');
      expect(await deployments()).toEqual(['all']);

      await helm(args, EVERYTHING);
      expect(await deployments()).toEqual(['api', 'dispatch', 'ingest']);
    });

    it('does not upgrade a release of an older storage format until its pods are stopped, and says how', async () => {
      const released = join(dirname(await releasedCommand(FORMAT_2)), '../deploy');
      const upgrade = (chart: string) =>
        helm(['upgrade', '--install', 'webhooks', chart, '--no-hooks', '-n', 'default', ...kubernetes.helmFlags]);
      const deployment = '/apis/apps/v1/namespaces/default/deployments/webhooks';
      await upgrade(released);

      await expect(upgrade(CHART)).rejects.toThrow('kubectl --namespace default delete deployment webhooks --cascade');

      await kubernetes.call('DELETE', deployment);
      await upgrade(CHART);
      expect((await kubernetes.call('GET', deployment)).body.spec.replicas).toBe(2);
    });
  },
);

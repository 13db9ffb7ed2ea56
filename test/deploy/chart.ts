import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { programPath, REPOSITORY, run, temporaryFolder } from '../harness/index.js';

export const CHART = join(REPOSITORY, 'deploy');

/** Values that make the chart render every object and every optional field that it has. */
export const EVERYTHING = {
  splitRoles: true,
  image: { repository: 'registry.invalid/webhooks', tag: '7' },
  imagePullSecrets: [{ name: 'registry' }],
  settings: { PUBLIC_URL: 'https://pdfrelay.invalid:8443/webhooks/', REQUEST_TIMEOUT: '2m' },
  secrets: { EGRESS_PROXY: { secret: 'proxy', key: 'url' } },
  roles: { ingest: { replicas: 0 }, dispatch: { replicas: 5, resources: { requests: { cpu: 1 } } } },
  migration: { secrets: { DATABASE_URL: { secret: 'owner' } }, podAnnotations: { mesh: 'off' } },
  disruptionBudget: { maxUnavailable: '25%' },
  service: { annotations: { team: 'platform' } },
  ingress: { enabled: true, className: 'nginx', tlsSecret: 'tls', annotations: { team: 'platform' } },
  serviceMonitor: { enabled: true, labels: { release: 'monitoring' } },
  prometheusRule: { enabled: true, labels: { release: 'monitoring' } },
  grafanaDashboard: { enabled: true },
  serviceAccountName: 'archive',
  extraEnv: [{ name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
  extraVolumes: [{ name: 'kafka', secret: { secretName: 'kafka' } }],
  extraVolumeMounts: [{ name: 'kafka', mountPath: '/etc/kafka' }],
  podLabels: { team: 'platform' },
  podAnnotations: { mesh: 'on' },
  nodeSelector: { pool: 'general' },
  tolerations: [{ key: 'spot', operator: 'Exists' }],
  affinity: { podAntiAffinity: {} },
};

/** Runs Helm with these values. It sees none of the developer's clusters. */
export function helm(args: string[], values: object = {}): Promise<string> {
  const options = { env: { HOME: temporaryFolder('helm') }, input: JSON.stringify(values) };
  return run(programPath('helm'), [...args, '--values', '-'], options);
}

/** The chart's objects, its hook included. */
export async function render(values: object = {}, release = 'webhooks'): Promise<any[]> {
  return parseAllDocuments(await helm(['template', release, CHART], values)).map((document) => {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  });
}

export function ofKind(objects: any[], ...kinds: string[]): any[] {
  return objects.filter(({ kind }) => kinds.includes(kind));
}

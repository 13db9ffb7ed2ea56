import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Child, freePort, programPath, temporaryFolder } from '../harness/index.js';

const TOKEN = 'token-for-tests-only';

export interface ApiServer {
  /** The flags that lead Helm to it. */
  helmFlags: string[];
  call(method: string, path: string, body?: object): Promise<{ status: number; body: any }>;
}

async function startEtcd(folder: string): Promise<string> {
  const [url, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const etcd = new Child(programPath('etcd'), [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ]);
  await etcd.waitUntil('be healthy', async () => (await fetch(`${url}/health`)).ok);
  return url;
}

/** Kubernetes's API server and its etcd, on loopback. With no controller and no node, it stores objects and runs none. */
export async function startApiServer(): Promise<ApiServer> {
  const folder = temporaryFolder('kubernetes');
  const [keyFile, tokenFile] = [join(folder, 'accounts.key'), join(folder, 'tokens.csv')];
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(keyFile, privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(tokenFile, `${TOKEN},admin,admin,system:masters\n`);
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}`;
  const server = new Child(programPath('kube-apiserver'), [
    `--etcd-servers=${await startEtcd(folder)}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    // It would refuse to advertise a loopback address.
    '--endpoint-reconciler-type=none',
    `--secure-port=${port}`,
    `--cert-dir=${folder}`,
    `--token-auth-file=${tokenFile}`,
    `--service-account-issuer=${origin}`,
    `--service-account-key-file=${keyFile}`,
    `--service-account-signing-key-file=${keyFile}`,
    '--service-cluster-ip-range=10.0.0.0/24',
    // A namespace gets its default service account from a controller.
    '--disable-admission-plugins=ServiceAccount',
  ]);
  const certificate = join(folder, 'apiserver.crt');

  const call: ApiServer['call'] = async (method, path, body) => {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const sent = request(origin + path, { method, headers, ca: readFileSync(certificate), agent: false });
    const [response] = await once(sent.end(JSON.stringify(body)), 'response');
    const answer = await text(response);
    return { status: response.statusCode, body: answer.startsWith('{') ? JSON.parse(answer) : answer };
  };
  await server.waitUntil('be ready', async () => (await call('GET', '/readyz')).status === 200);
  return { call, helmFlags: [`--kube-apiserver=${origin}`, `--kube-token=${TOKEN}`, `--kube-ca-file=${certificate}`] };
}

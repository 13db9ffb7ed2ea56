import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { Api, deliversOne, runCli, startServer, temporaryFolder, type Server } from '../harness/index.js';

const folder = temporaryFolder('embedded');
const noKeys = { ADMIN_API_KEY: undefined, ENCRYPTION_KEY: undefined, AUDIT_SIGNING_KEY: undefined };
const env = { ...noKeys, DATA_DIR: folder, HOST: undefined, ALLOWED_NETWORKS: undefined };

let server: Server;
let api: Api;

/** Signs in with the key that the first start printed. */
async function start(): Promise<void> {
  server = await startServer({ env });
  api = new Api(server.url, api?.adminKey ?? (await server.process.waitForOutput(/pdfr_\w+/))[0]);
}

beforeAll(start);

it('makes its own keys, keeps them from other users, and says that it is not for production', async () => {
  await deliversOne(api);

  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(server.process.output).toMatch(/not for production/i);
  expect(readdirSync(folder)).toContain('keys.env');
  expect(statSync(join(folder, 'keys.env')).mode & 0o777).toBe(0o600);
});

it('refuses a second process on the same folder, and goes on', async () => {
  const second = await runCli(['serve'], { env: server.env });

  expect(second.code).toBe(1);
  expect(second.stderr).toContain(folder);
  expect(second.stderr.trim().split('\n')).toHaveLength(1);
  await deliversOne(api);
});

it.each(['SIGTERM', 'SIGKILL'] as const)('keeps what it accepted, and its secrets, through %s', async (signal) => {
  const customer = await deliversOne(api);
  const secret = (await api.get(`${customer.path}/secret`)).body;
  await api.patch(`${customer.path}/endpoints/${(await customer.deliveries())[0].endpoint_id}`, { enabled: false });
  const last = (await api.post('/v1/messages', customer.job('job_last'))).body;

  const exit = await server.stop(signal);
  await start();

  expect(exit.code).toBe(signal === 'SIGTERM' ? 0 : null);
  expect((await api.get(`${customer.path}/secret`)).body).toEqual(secret);
  expect((await api.post('/v1/messages', customer.job('job_last'))).body).toMatchObject({
    status: 'duplicate',
    id: last.id,
  });
  await deliversOne(api);
});

import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { PUBLIC_KEY } from '../audit/scene.js';
import { freePort, startServer, waitFor, type Server } from '../harness/index.js';
import { startLitewitness, type Litewitness } from '../harness/litewitness.js';
import { lacks } from '../harness/needs.js';
import { startNginx } from '../harness/nginx.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, job, navigate, receiverThat, sees, signIn, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium', 'nginx', 'go', 'ssh-agent'))('the dashboard with a witness, under a prefix', () => {
  let witness: Litewitness;
  let server: Server;
  let browser: Browser;
  let root: string;
  beforeAll(async () => {
    witness = await startLitewitness('witness.example');
    const port = await freePort();
    // Nothing outside the prefix leads to the service.
    const nginx = await startNginx({
      server: `location /hooks { proxy_pass http://127.0.0.1:${port}; } location / { return 418; }`,
    });
    root = `${nginx.origin}/hooks`;
    const env = { PORT: `${port}`, PUBLIC_URL: root, AUDIT_ORIGIN: 'log.example/1', AUDIT_WITNESSES: witness.setting };
    [server, browser] = await Promise.all([startServer({ env }), launchBrowser()]);
    await witness.addLog(await waitFor(() => server.logs.find((line) => line.verifier_key)?.verifier_key));
  }, 900_000);

  it('shows who cosigned, gives a cosigned receipt, and checks it against the witness’s key', async () => {
    const customer = await TestAccount.create(server);
    await customer.addEndpoint((await receiverThat(200)).url);
    const path = `${customer.path}/deliveries/${(await customer.deliver(job('job_1'), 'succeeded')).id}`;
    const cosigned = await waitFor(async () => {
      const { status, body } = await server.get(`/v1${path}/receipt?witnessed=true`);
      return status === 200 && body.events.length === 2 && body;
    });

    const { page, complaints } = await signIn(browser, root + path, server.adminKey);
    await navigate(page, 'Event log');
    await page.getByText('Witnessed checkpoint').click();
    await sees(page, /^witness\.example$/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.goBack();
    await page.getByLabel('Cosigned by witnesses').check();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download receipt').click()]);
    const buffer = await readFile(await download.path());
    await page.getByRole('link', { name: 'check it' }).click();
    await page.waitForURL(`${root}/receipt`);
    await page.reload();

    await page.getByLabel('Public key').fill(cosigned.checkpoint.public_key);
    await page.getByLabel('Witnesses’ keys').fill(witness.key);
    const choose = (receipt: Buffer): Promise<void> =>
      page.locator('input[type=file]').setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer: receipt });
    await choose(buffer);
    await sees(page.getByRole('list', { name: 'It proves' }), 'witness.example');
    await choose(Buffer.from(JSON.stringify((await server.get(`/v1${path}/receipt`)).body)));
    await sees(page.getByRole('main').getByRole('status'), 'no cosignature by witness.example');
    expect(complaints).toEqual([]);
  });

  it('says that the witnesses have seen only part, when they go down before the attempt that succeeds', async () => {
    const customer = await TestAccount.create(server);
    await customer.addEndpoint((await receiverThat([500, 200])).url);
    const path = `${customer.path}/deliveries/${(await customer.deliver(job('job_2'), 'retrying')).id}`;
    await waitFor(async () => (await server.get(`/v1${path}/receipt?witnessed=true`)).body.events?.length === 2);
    await witness.process.stop('SIGKILL');
    await server.post(`/v1${path}/retry`);
    await waitFor(async () => (await server.get(`/v1${path}`)).body.status === 'succeeded');

    const { page } = await signIn(browser, root + path, server.adminKey);
    await page.getByLabel('Cosigned by witnesses').check();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download receipt').click()]);
    await sees(page, 'The witnesses have seen only part of this delivery');
    const trust = { publicKey: PUBLIC_KEY, witnesses: [witness.key] };
    expect(await verifyReceipt(await readFile(await download.path()), trust)).toMatchObject({
      complete: false,
      summary: expect.stringContaining('lacks its 2 later events'),
    });
  });
});

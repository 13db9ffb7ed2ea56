import { readFile } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { keyId } from '../../libs/audit/src/checkpoint/signed-note.js';
import { startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser, openTab } from './browser.js';
import { button, job, receiverThat, sees, signIn, TestAccount } from './scene.js';

async function drop(page: Page, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(`{
    const files = new DataTransfer();
    files.items.add(new File([${JSON.stringify(text)}], 'dropped.json'));
    files;
  }`);
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
}

describe.skipIf(lacks('chromium'))('receipts in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  let customer: TestAccount;
  let delivery: any;
  let receipt: any;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    customer = await TestAccount.create(server);
    await customer.addEndpoint((await receiverThat(200)).url);
    delivery = await customer.deliver(job('<marquee>job</marquee>'), 'succeeded');
    receipt = await customer.call('GET', `/deliveries/${delivery.id}/receipt`);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('staff download one, and someone without a key checks it, with no call to the API', async () => {
    const staff = await signIn(browser, `${server.url}${customer.path}/deliveries/${delivery.id}`, server.adminKey);
    const [download] = await Promise.all([
      staff.page.waitForEvent('download'),
      button(staff.page, 'Download receipt').click(),
    ]);
    expect(download.suggestedFilename()).toBe(`${delivery.id}.receipt.json`);

    const { page, complaints, requests } = await openTab(browser);
    await page.goto(server.url);
    await page.getByRole('link', { name: 'check a receipt' }).click();
    await page.locator('input[type=file]').setInputFiles({
      name: 'receipt.json',
      mimeType: 'application/json',
      buffer: await readFile(await download.path()),
    });
    expect(await page.getByLabel('Public key').inputValue()).toBe('');
    await page.getByLabel('Public key').fill((await server.get('/v1/audit/checkpoint')).body.public_key);
    await button(page, 'Check receipt').click();

    await sees(page, 'The receipt is genuine');
    await sees(page.getByRole('list', { name: 'It proves' }), '<marquee>job</marquee>');
    await sees(page.getByRole('list', { name: 'It does not prove' }), 'witness');
    expect(requests.filter(({ pathname }) => pathname.startsWith('/v1'))).toEqual([]);
    expect([...staff.complaints, ...complaints, ...(await accessibilityFaults(page))]).toEqual([]);
  });

  it('refuses a changed receipt or another key, and never keeps a verdict beside other input', async () => {
    const { page } = await openTab(browser);
    await page.goto(`${server.url}/receipt`);
    const verdict = page.getByRole('main').getByRole('status');
    await page.getByLabel('Public key').fill(receipt.checkpoint.public_key);
    await drop(page, JSON.stringify({ ...receipt, body: receipt.body.replace('completed', 'failed') }));
    await sees(verdict, 'The body in the receipt is not the one that was sent');
    await drop(page, JSON.stringify(receipt));
    await sees(verdict, 'The receipt is genuine');

    await page.getByLabel('Public key').fill(Buffer.alloc(32, 7).toString('base64'));
    expect(await verdict.textContent()).toBe('');
    await button(page, 'Check receipt').click();
    await sees(verdict, 'This receipt failed the check');

    await page.getByLabel('Public key').fill(receipt.checkpoint.public_key);
    await page.getByLabel('Witnesses’ keys').fill('not-a-key');
    await button(page, 'Check receipt').click();
    await sees(verdict, 'Nothing was checked');
  });

  it('says why it cannot check on a page that gets no WebCrypto', async () => {
    const { page } = await openTab(browser);
    // Loopback counts as secure, so the browser is given another name, and the test fetches its files from the server.
    await page.route('**/*', async (route) =>
      route.fulfill({ response: await route.fetch({ url: server.url + new URL(route.request().url()).pathname }) }),
    );
    await page.goto('http://plain.invalid/receipt');
    await sees(page, 'browsers give only to pages on https or localhost');
    expect(await page.evaluate('crypto.subtle')).toBeUndefined();
  });

  it('tells a customer where receipts come from, while they are for staff only', async () => {
    const { page } = await customer.open(browser, `/deliveries/${delivery.id}`);
    await button(page, 'Download receipt').click();
    await sees(page, 'Receipts come from pdfRelay support');
  });

  it('gives a customer a receipt with CUSTOMER_RECEIPTS, and names no setting when no witness has cosigned', async () => {
    const key = Buffer.alloc(32, 1);
    const witness = `down.example+${keyId('down.example', 4, key).toString('hex')}+${Buffer.concat([Buffer.of(4), key]).toString('base64')}`;
    const AUDIT_WITNESSES = `${(await receiverThat(503)).origin} ${witness}`;
    const env = { CUSTOMER_RECEIPTS: 'true', AUDIT_ORIGIN: 'log.example/1', AUDIT_WITNESSES };
    const allowed = await TestAccount.create(await startServer({ env }));
    await allowed.addEndpoint((await receiverThat(200)).url);
    const { id } = await allowed.deliver(job('job_1'), 'succeeded');
    const { page } = await allowed.open(browser, `/deliveries/${id}`);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download receipt').click()]);
    expect(JSON.parse(await readFile(await download.path(), 'utf8')).body).toContain('job_1');

    await page.getByLabel('Cosigned by witnesses').check();
    await button(page, 'Download receipt').click();
    await sees(page, 'This receipt cannot be made at present');
  });
});

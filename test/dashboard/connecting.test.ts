import type { Browser, Locator, Page } from 'playwright-core';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import { onCleanUp, startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, job, navigate, receiverThat, rows, sees, TestAccount } from './scene.js';

const TOKEN = {
  status: 200,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ access_token: 'token-1', token_type: 'Bearer', expires_in: 3600 }),
};

const field = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });
const unfold = (page: Page, title: string): Promise<void> => page.locator('summary', { hasText: title }).click();

async function chooseFile(page: Page, what: string, path: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, `Choose a file for ${what}`).click(),
  ]);
  await chooser.setFiles(path);
}

describe.skipIf(lacks('chromium') || lacks('openssl'))('TLS, OAuth, order and signatures in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  let certificates: Certificates;
  beforeAll(async () => {
    certificates = createCertificates();
    onCleanUp(async () => certificates.remove());
    [server, browser] = await Promise.all([startServer({ env: { RETRY_SCHEDULE: '1h' } }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  async function receiverThatWantsACertificate() {
    const { good, ca } = certificates;
    const tls = { cert: good.cert, key: good.key, ca: ca.cert, requestCert: true, rejectUnauthorized: true };
    const receiver = await startReceiver(200, { tls });
    onCleanUp(() => receiver.close());
    return receiver;
  }

  it('adds an endpoint with all of them, and an unrelated edit loses none', async () => {
    const { good, ca, wrongName } = certificates;
    const [receiver, provider] = [await receiverThatWantsACertificate(), await receiverThat(TOKEN)];
    const customer = await TestAccount.create(server);
    const { page } = await customer.open(browser, '/settings/webhooks');
    await button(page, 'Add endpoint').click();
    await field(page, 'Endpoint URL').fill(receiver.url);
    await unfold(page, 'More options');
    await unfold(page, 'Order');
    await page.getByLabel('Deliver one at a time').check();
    await unfold(page, 'Mutual TLS');
    await page.getByLabel('Present a certificate').check();
    await chooseFile(page, 'the client certificate', good.certFile);
    await field(page, 'Private key').fill(wrongName.key);
    await page.getByLabel('Trust a private authority').check();
    await field(page, 'Authority’s certificate').fill(ca.cert);
    await unfold(page, 'OAuth 2');
    await page.getByLabel('Send an access token').check();
    await field(page, 'Token URL').fill(provider.url);
    await field(page, 'Client ID').fill('shop');
    await field(page, 'Client secret').fill('hush');
    await unfold(page, 'Signing');
    await page.getByLabel('Sign with a secret of its own').check();
    await unfold(page, 'Mutual TLS');
    await button(page.getByRole('dialog'), 'Add endpoint').click();
    await sees(page, 'it is the key of another certificate');
    expect(await accessibilityFaults(page)).toEqual([]);
    await field(page, 'Private key').fill(good.key);
    await confirm(page, 'Add endpoint');
    await sees(page, /Presents CN=pdfrelay-test-good, valid until/);
    await sees(page, 'Its client certificate expires in 2 days');

    await button(page, 'Edit').click();
    await page.getByLabel('Description').fill('The bank');
    await field(page, 'Endpoint URL').fill(`${receiver.url}/v2`);
    await unfold(page, 'OAuth 2');
    await field(page, 'Scope (optional)').fill('hooks');
    await confirm(page, 'Save changes');

    await customer.deliver(job('job_1'), 'succeeded');
    const [endpoint] = (await customer.call('GET', '/endpoints')).data;
    expect(endpoint).toMatchObject({ ordered: true, has_secret: true, auth: { scope: 'hooks' } });
    expect(provider.requests[0].headers.authorization).toBe(`Basic ${btoa('shop:hush')}`);
    expect(receiver.requests[0].headers.authorization).toBe('Bearer token-1');

    await navigate(page, 'Overview');
    await sees(page, /certificate for .* expires in 2 days/);
    await sees(page.getByRole('region', { name: 'Needs attention' }), '2 certificates need replacing');
  });

  it('asks for the credentials again when a URL moves to another origin, and removes only what is switched off', async () => {
    const { good, ca } = certificates;
    const [before, after, provider] = [
      await receiverThatWantsACertificate(),
      await receiverThatWantsACertificate(),
      await receiverThat(TOKEN),
    ];
    const customer = await TestAccount.create(server);
    const { id } = await customer.addEndpoint(before.url, {
      tls: { client_certificate: good.cert, client_key: good.key, ca: ca.cert },
      auth: { type: 'oauth2', token_url: provider.url, client_id: 'shop', client_secret: 'hush' },
    });
    const { page, complaints } = await customer.open(browser, '/settings/webhooks');
    const unfilled = page.locator('dialog :is(input, textarea):invalid:visible');
    await button(page, 'Edit').click();
    await unfold(page, 'OAuth 2');
    await field(page, 'Token URL').fill(after.url);
    await sees(page, 'The saved certificate and key are not used with another server');
    await field(page, 'Token URL').fill(provider.url);
    expect(await unfilled.count()).toBe(0);

    await field(page, 'Endpoint URL').fill(after.url);
    await sees(page, 'The saved client secret is not used with another server');
    expect(await unfilled.count()).toBe(4);
    await field(page, 'Client certificate').fill(good.cert);
    await field(page, 'Private key').fill(good.key);
    await field(page, 'Authority’s certificate').fill(ca.cert);
    await page.getByLabel('Send an access token').uncheck();
    await confirm(page, 'Save changes');
    await customer.deliver(job('job_1'), 'succeeded');
    expect(after.requests[0].headers).not.toHaveProperty('authorization');

    await button(page, 'Edit').click();
    await unfold(page, 'Mutual TLS');
    await button(page, 'Replace or remove').click();
    await page.getByLabel('Present a certificate').uncheck();
    await page.getByLabel('Trust a private authority').uncheck();
    await confirm(page, 'Save changes');
    expect(await customer.call('GET', `/endpoints/${id}`)).toMatchObject({ tls: null, auth: null });
    expect(complaints).toEqual([]);
  });

  it('gives an endpoint its own secret with an overlap, shows it and rotates it', async () => {
    const receiver = await receiverThat(200);
    const customer = await TestAccount.create(server);
    const { id } = await customer.addEndpoint(receiver.url);
    const accountSecret = (await customer.call('GET', '/secret')).secret;
    const { page, complaints } = await customer.open(browser, '/settings/webhooks');
    const panel = page.getByRole('group', { name: 'This endpoint’s secret' });
    await button(page, 'Secret').click();
    await button(panel, 'Give it its own secret').click();
    await confirm(page, 'Create secret');
    await button(panel, 'Reveal the old secret').click();
    await sees(panel, accountSecret);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(panel, 'End the overlap now').click();
    await confirm(page, 'End the overlap');

    await button(panel, 'Rotate secret').click();
    await page.getByLabel('End the old secret').selectOption('0');
    await confirm(page, 'Replace now');
    await button(panel, 'Reveal the secret').click();
    const { secret } = await customer.call('GET', `/endpoints/${id}/secret`);
    await sees(panel, secret);
    await customer.deliver(job('job_1'), 'succeeded');
    const [{ body, headers }] = receiver.requests;
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ data: { job_id: 'job_1' } });
    expect((await customer.call('GET', '/secret')).secret).toBe(accountSecret);
    expect(complaints).toEqual([]);
  });

  it('turns on public-key signatures, and says that a rotation replaces the key', async () => {
    const customer = await TestAccount.create(server);
    const { page, complaints } = await customer.open(browser, '/settings/webhooks');
    await button(page, 'Turn on').click();
    await confirm(page, 'Turn on');
    const first = (await customer.call('GET', '/public-key')).public_key;
    await sees(page, first);

    await button(page, 'Rotate secret').click();
    await sees(page.getByRole('dialog'), 'The public key changes too');
    await confirm(page, 'Rotate');
    await sees(page, 'Both verify until');
    await sees(page, first);
    await sees(page, (await customer.call('GET', '/public-key')).public_key);
    await button(page, 'Turn off').click();
    await confirm(page, 'Turn off');
    expect((await customer.call('GET', '')).public_key_signatures).toBe(false);
    expect(complaints).toEqual([]);
  });

  it('leads from a delivery that waits its turn to the one in front, whose token was refused', async () => {
    const provider = await receiverThat({ ...TOKEN, status: 401, body: '{"error":"invalid_client"}' });
    const customer = await TestAccount.create(server);
    await customer.addEndpoint((await receiverThat(200)).url, {
      ordered: true,
      auth: { type: 'oauth2', token_url: provider.url, client_id: 'shop', client_secret: 'wrong' },
    });
    await customer.deliver(job('job_front'), 'retrying');
    await customer.publish(job('job_behind'));
    const { page, complaints } = await customer.open(browser, '/deliveries');
    await rows(page).filter({ hasText: 'Waits for its turn' }).click();
    await sees(page, 'The next attempt waits for its turn');
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole('link', { name: 'job.completed for job_front' }).click();
    await sees(page, 'We could not get an access token');
    await sees(page, 'The OAuth provider’s response');
    await sees(page, 'invalid_client');
    expect(complaints).toEqual([]);
  });
});

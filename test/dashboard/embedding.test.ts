import { join } from 'node:path';
import type { Browser, Frame, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { Child, freePort, REPOSITORY, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser, openTab, PHONE, settled } from './browser.js';
import { button, navigate, QUICK_RETRIES, receiverThat, sees, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium'))("the dashboard inside another site's page", () => {
  let server: Server;
  let browser: Browser;
  let customer: TestAccount;
  let site: string;

  beforeAll(async () => {
    const port = await freePort();
    site = `http://127.0.0.1:${port}`;
    [server, browser] = await Promise.all([
      startServer({ env: { ...QUICK_RETRIES, DASHBOARD_FRAME_ANCESTORS: site } }),
      launchBrowser(),
    ]);
    customer = await TestAccount.create(server, 'Northwind');
    await customer.addEndpoint(`${(await receiverThat(200)).origin}/secret-path`);
    await customer.deliver({ data: { job_id: 'job_seen' } }, 'succeeded');
    const example = new Child(process.execPath, [join(REPOSITORY, 'examples/embedding/site.mjs'), customer.id], {
      env: {
        PORT: String(port),
        // Another site than the page's, as in production.
        PDFRELAY_URL: server.url.replace('127.0.0.1', 'localhost'),
        PDFRELAY_API_KEY: (await server.post('/v1/api-keys', { role: 'provisioner' })).body.key,
      },
    });
    await waitFor(() => example.stdout.includes(site));
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  const newLink = (fields: object) => customer.call('POST', '/dashboard-links', fields);
  /** Keys as the frame first used each. A frame of another site may have no storage to look into. */
  let keys: string[];
  const hand = (from: Page | Frame, to: string, token: string) =>
    from.evaluate(`${to}.postMessage({ type: 'pdfrelay-webhooks:key', token: '${token}' }, '*')`);
  async function openExample(page: Page): Promise<Frame> {
    keys = [];
    page.on('request', (request) => {
      const key = request.headers().authorization?.replace('Bearer ', '');
      if (key && request.url().includes('/v1/accounts/') && !keys.includes(key)) keys.push(key);
    });
    await page.goto(site);
    await page.frameLocator('iframe').getByText('Deliveries over time').waitFor();
    return page.frames()[1];
  }
  const overflowOf = (frame: Frame) =>
    frame.evaluate<number>('Math.abs(innerHeight - document.body.getBoundingClientRect().height)');

  it('shows tabs alone, in a frame that grows and shrinks with them, and opens dialogs in view', async () => {
    const { page, complaints } = await openTab(browser, { viewport: PHONE, colorScheme: 'dark' });
    const frame = await openExample(page);
    expect(await frame.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual([
      'Overview',
      'Deliveries',
      'Messages',
      'Event types',
      'Settings',
    ]);
    expect(await frame.locator('.brand, .sidebar, [aria-label="Sign out"]').count()).toBe(0);
    expect(await frame.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(247, 248, 250)');

    for (const [tab, text] of [
      ['Messages', 'job_seen'],
      ['Settings', 'Pause all'],
    ]) {
      await frame.getByRole('link', { name: tab, exact: true }).first().click();
      await frame.getByText(text).first().waitFor();
      await waitFor(async () => (await overflowOf(frame)) < 1);
    }
    await frame.getByRole('button', { name: 'Pause all' }).click();
    await waitFor(async () => {
      const { y, height } = (await frame.getByRole('dialog').boundingBox())!;
      return y > -1 && y + height < PHONE.height + 1;
    });
    expect(await page.evaluate('scrollY')).toBeGreaterThan(PHONE.height / 2);
    expect(complaints).toEqual([]);
  });

  it('asks for a new key before its own ends, and keeps a half-filled form', async () => {
    const { page, complaints } = await openTab(browser);
    await page.clock.install();
    const frame = await openExample(page);
    await frame.getByRole('link', { name: 'Settings', exact: true }).first().click();
    await frame.getByRole('button', { name: 'Add endpoint' }).click();
    const url = frame.getByRole('dialog').getByLabel('URL').first();
    await url.fill((await receiverThat(200)).url);

    await page.clock.fastForward('14:00');
    await waitFor(() => keys.length === 2);
    await server.delete(`/v1/api-keys/${(await server.get('/v1/me', { key: keys[0] })).body.id}`);
    await url.press('Enter');

    await waitFor(async () => (await customer.call('GET', '/endpoints')).data.length === 2);
    expect(complaints).toEqual([]);
  });

  it('comes back by itself when its key has expired unnoticed', async () => {
    const { page } = await openTab(browser);
    const frame = await openExample(page);
    const { token } = await newLink({ expires_in_seconds: 1 });
    await waitFor(async () => (await server.get('/v1/me', { key: token })).status === 401);
    await frame.evaluate(`location.hash = 'token=${token}&embedded=true'`);
    await waitFor(() => keys.length === 2);
    await frame.getByText('Deliveries over time').waitFor();
  });

  it('takes a key only if it works and comes from the framing page, and then starts afresh in its account', async () => {
    const { page, complaints } = await openTab(browser);
    const frame = await openExample(page);
    const other = await TestAccount.create(server, 'Contoso');
    const { token } = await other.call('POST', '/dashboard-links', {});
    await hand(frame, 'window', token);
    await hand(page, 'frames[0]', 'pdfr_cut-off');
    await waitFor(() => complaints.join().includes('was not taken'));
    expect(frame.url()).toContain(customer.id);

    await hand(page, 'frames[0]', token);
    await frame.waitForURL(`**${other.path}`);
  });

  it.each([
    ['#ffff00', 'light'],
    ['#fff', 'light'],
    ['#000033', 'dark'],
  ])('is readable with the accent %s in %s mode', async (accent, mode) => {
    const { page } = await openTab(browser, { colorScheme: mode === 'dark' ? 'light' : 'dark' });
    await page.goto((await newLink({ embedded: true, theme: { accent, mode } })).url);
    await navigate(page, 'Settings');
    await page.reload();
    await settled(page);
    const fill = await button(page, 'Add endpoint').evaluate(
      (node: any) => (globalThis as any).getComputedStyle(node).backgroundColor,
    );
    expect(fill).toBe(
      { '#ffff00': 'rgb(255, 255, 0)', '#fff': 'rgb(255, 255, 255)', '#000033': 'rgb(0, 0, 51)' }[accent],
    );
    expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe(mode);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('offers a read-only link nothing that it may not do', async () => {
    const { page, complaints } = await openTab(browser);
    await page.goto((await newLink({ access: 'read', embedded: true })).url);
    for (const tab of ['Overview', 'Deliveries', 'Messages', 'Event types', 'Settings']) {
      await navigate(page, tab);
      await settled(page);
      expect(await page.getByRole('button', { name: /Add|Edit|Delete|Send|Pause|Reveal|Rotate|Recover/ }).count()).toBe(
        0,
      );
      expect(await page.locator('body').innerText()).not.toContain('secret-path');
    }
    await sees(page, 'Read-only');
    expect(complaints).toEqual([]);
  });

  it('leads back to return_url once the link has ended, and to no other kind of address', async () => {
    const return_url = `${site}/settings?tab=a+b&c=%26#top`;
    const { id, url, token } = await newLink({ return_url });
    await server.delete(`/v1/api-keys/${id}`);
    const { page } = await openTab(browser);
    await page.goto(`${server.url}/#token=${token}&return_url=mailto:someone`);
    await button(page, 'Sign in').waitFor();
    await page.goto(url);
    await page.getByRole('link', { name: 'Back to 127.0.0.1' }).click();
    await page.waitForURL(return_url);
  });
});

import type { Browser, Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { ADMIN_KEY, createTopic, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, DESKTOP, launchBrowser, PHONE, settled } from './browser.js';
import { button, TestAccount, QUICK_RETRIES, receiverThat, rows, search, sees, signIn } from './scene.js';

/** Were it ever taken as markup, the page would have an element that the dashboard never uses. */
const markup = (place: string): string => `<marquee>${place}</marquee>`;

describe.skipIf(lacks('chromium'))('every page of the dashboard', () => {
  let server: Server;
  let browser: Browser;
  /** Each page's address, and text that it must show. */
  let pages: [string, ...string[]][];

  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer({ env: QUICK_RETRIES }), launchBrowser()]);
    const customer = await TestAccount.create(server, markup('name'));
    const [skipped] = await customer.publish({ data: { job_id: markup('skipped') } });
    const receiver = await receiverThat(200);
    await customer.addEndpoint(`${receiver.url}/${'long'.repeat(40)}`, { description: markup('description') });
    await customer.deliver({ data: { job_id: `job_${'x'.repeat(200)}` } }, 'succeeded');
    receiver.respond({ status: 500, headers: { 'content-type': 'text/html' }, body: markup('response') });
    const failed = await customer.deliver({ data: { job_id: markup('job'), note: markup('payload') } }, 'failed');
    receiver.respond({ status: 429, headers: { 'retry-after': '3600' } });
    await customer.deliver({ data: { job_id: 'job_waiting' } }, 'retrying');
    await server.post('/v1/api-keys', { role: 'auditor', name: markup('key') });
    const paused = await TestAccount.create(server);
    await paused.call('POST', '/pause', {});
    await paused.publish({
      batch_size: 2,
      webhook_url: receiver.url,
      data: { job_id: 'job_1', batch_id: markup('batch') },
    });

    pages = [
      [customer.path, '1 failed and 1 waiting for a retry', '1 message skipped', '12.5%', 'has been failing since'],
      [`${customer.path}/deliveries`, markup('job')],
      [`${customer.path}/deliveries/${failed.id}`, markup('payload'), markup('job'), markup('response')],
      [`${customer.path}/messages`, markup('skipped')],
      [`${customer.path}/messages/${skipped.id}`, 'This message was skipped', markup('skipped')],
      [`${customer.path}/settings/webhooks`, markup('description')],
      [`${paused.path}/deliveries`, 'This account is paused', 'Paused'],
      ['/status', 'Who is failing', 'HTTP 429', markup('name')],
      ['/failing', 'HTTP 429'],
      ['/batches?age=any', markup('batch')],
      ['/accounts', 'Pick a customer', markup('name')],
      [`/find?q=${encodeURIComponent(markup('job'))}`, markup('job')],
      ['/rejected', 'No rejected message is open'],
      ['/events', 'DeliveryFailed'],
      [`/history/${failed.id}`, 'After event 8 of 8'],
      ['/keys', markup('key')],
      ['/receipt', 'Check a receipt'],
      ['/no/such/page', 'Page not found'],
    ];
  });

  const overflows = (page: Page): Promise<boolean> =>
    page.evaluate('document.documentElement.scrollWidth > innerWidth');

  it.each([
    { look: 'light, on a desktop', viewport: DESKTOP, colorScheme: 'light' },
    { look: 'dark, on a phone', viewport: PHONE, colorScheme: 'dark' },
  ] as const)('shows markup as text, fits, passes axe and logs nothing: $look', async ({ viewport, colorScheme }) => {
    const { page, complaints, requests } = await signIn(browser, `${server.url}/`, ADMIN_KEY, {
      viewport,
      colorScheme,
    });
    for (const [path, ...texts] of pages) {
      // Within the loaded page, which spares parsing the dashboard and axe again for each.
      await page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)}); dispatchEvent(new Event('popstate'))`);
      for (const text of texts) await sees(page.getByRole('main'), text);
      await settled(page);
      expect.soft(await page.locator('marquee').count(), path).toBe(0);
      expect.soft(await overflows(page), path).toBe(false);
      expect.soft(await accessibilityFaults(page), path).toEqual([]);
    }
    expect(complaints).toEqual([]);
    expect(new Set(requests.map(({ origin }) => origin))).toEqual(new Set([server.url]));
    await page.context().close();
  });

  it('reaches the pages through the menu on a phone, and reads the chart by keyboard', async () => {
    const { page } = await signIn(browser, server.url + pages[1]?.[0], ADMIN_KEY, { viewport: PHONE });
    await button(page, 'Menu').click();
    await page.getByRole('link', { name: 'Overview' }).click();
    await page.getByRole('group', { name: /^Deliveries by/ }).press('End');
    await sees(page.locator('.chart-tip'), /UTC$/);
    expect(await page.getByRole('link', { name: 'Overview' }).isVisible()).toBe(false);
    await page.context().close();
  });

  it('is served with a strict policy, and leaves unknown routes of the API as problem documents', async () => {
    const asBrowser = { key: null, headers: { accept: 'text/html' } };
    const { status, headers, body } = await server.get('/accounts/a.b/deliveries?status=failed', asBrowser);
    expect([status, headers.get('cache-control')]).toEqual([200, 'no-cache']);
    expect(headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'$/,
    );
    expect(headers.get('content-security-policy')).not.toContain('unsafe');
    expect((await server.get('/', { key: null })).body).toBe(body);

    const script = await server.get(/src="\.([^"]+\.js)"/.exec(body)?.[1] ?? '', { key: null });
    expect(script.headers.get('cache-control')).toContain('immutable');

    const unknown = [
      server.get('/v1/nothing', asBrowser),
      server.get('/assets/gone.js', asBrowser),
      server.get('/assets/', asBrowser),
      server.get('/messages'),
      server.post('/accounts'),
    ];
    for (const reply of await Promise.all(unknown)) {
      expect([reply.status, reply.headers.get('content-type')]).toEqual([404, expect.stringContaining('problem+json')]);
    }
    expect((await server.post('/')).status).toBe(405);
  });

  it.skipIf(lacks('kafka'))(
    'shows a rejected Kafka record with its cause, and the record itself to an admin only',
    async () => {
      const topic = await createTopic();
      const consumer = await startServer({ env: topic.env });
      await topic.produce([
        {
          event: 'job.completed',
          account_id: 'acct_1',
          timestamp: markup('record'),
          data: { job_id: 'job_bad', batch_id: 'batch_bad' },
        },
      ]);
      const { reason } = await waitFor(
        async () => (await consumer.get('/v1/rejected-messages?raw=false')).body.data[0],
      );
      const support = (await consumer.post('/v1/api-keys', { role: 'support' })).body.key;

      for (const [key, id, text] of [
        [ADMIN_KEY, 'job_bad', markup('record')],
        [support, 'batch_bad', 'Only an admin key can read the record itself'],
      ]) {
        const { page, complaints } = await signIn(browser, `${consumer.url}/find`, key);
        await search(page, 'Any ID', id);
        await rows(page, 'Rejected messages').filter({ hasText: reason }).click();
        if (key === ADMIN_KEY) await button(page, 'Show the record').click();
        await sees(page.getByRole('main'), text);
        expect(await accessibilityFaults(page)).toEqual([]);
        expect(complaints).toEqual([]);
        await page.context().close();
      }
    },
  );
});

import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser, openTab, settled } from './browser.js';
import {
  button,
  confirm,
  job,
  TestAccount,
  navigate,
  QUICK_RETRIES,
  receiverThat,
  rows,
  search,
  sees,
  seesRows,
} from './scene.js';

describe.skipIf(lacks('chromium'))('a customer in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer({ env: QUICK_RETRIES }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('adds an endpoint, tests it, sees a delivery fail to its end, fixes the URL, retries and sees it succeed', async () => {
    const receiver = await receiverThat(({ path }) =>
      path === '/hook' ? 200 : { status: 404, body: 'No such route' },
    );
    const customer = await TestAccount.create(server);
    const { page, complaints } = await openTab(browser);

    await page.goto((await customer.call('POST', '/dashboard-links', {})).url);
    await page.getByRole('link', { name: 'Add an endpoint' }).click();
    await page.getByLabel('Endpoint URL').fill(`${receiver.origin}/hok`);
    expect(await page.locator('dialog :is(input, summary):visible').count()).toBe(3);
    await page.getByText('More options').click();
    expect(await page.getByRole('checkbox', { name: /batch\.item\.completed/ }).isChecked()).toBe(false);
    await confirm(page, 'Add endpoint');

    await button(page, 'Send test').click();
    await sees(page, 'Test failed. The server answered with HTTP 404');
    await sees(page, 'No such route');

    await navigate(page, 'Deliveries');
    await seesRows(page, 1);
    await customer.publish(job('job_story'));
    await rows(page).filter({ hasText: 'job_story' }).filter({ hasText: 'Failed' }).click();
    await sees(page, 'We stopped after 6 attempts.');
    await sees(page, 'Nothing answers at this path.');

    await page.getByRole('link', { name: 'Endpoint settings' }).click();
    await button(page, 'Edit').click();
    await page.getByLabel('Endpoint URL').fill(receiver.url);
    await confirm(page, 'Save changes');
    await button(page, 'Send test').click();
    await sees(page, 'Test delivered');

    await page.goBack();
    await button(page, 'Send again').click();
    await confirm(page, 'Send');
    await sees(page, 'Attempt 7 succeeded');
    await sees(page.locator('.page-header'), 'Succeeded');

    expect(
      receiver.requests.filter(({ path, json }) => path === '/hook' && json.data.job_id === 'job_story'),
    ).toHaveLength(1);
    expect(complaints).toEqual([]);
  });

  it('is told what is wrong with an endpoint, and can change, disable, enable and delete one', async () => {
    const receiver = await receiverThat(200);
    const customer = await TestAccount.create(server);
    const { page } = await customer.open(browser, '/settings/webhooks');
    const saved = async (): Promise<any> => (await customer.call('GET', '/endpoints')).data[0];

    await button(page, 'Add endpoint').click();
    await page.getByLabel('Endpoint URL').fill('not a url');
    await page.keyboard.press('Enter');
    await page.locator('input[aria-invalid=true] + [role=alert]').waitFor();
    await page.getByLabel('Endpoint URL').fill(receiver.url);
    await page.getByText('More options').click();
    await page.getByRole('checkbox', { name: /batch\.item\.completed/ }).check();
    await page.getByRole('checkbox', { name: /job\.failed/ }).uncheck();
    await page.getByText('Rate limit and headers').click();
    await page.getByLabel('Rate limit (optional)').fill('25');
    await button(page, 'Add header').click();
    await page.getByLabel('Header 1 name').fill('X-Gateway');
    await page.getByLabel('Header 1 value').fill('let-me-in');
    expect(await accessibilityFaults(page)).toEqual([]);
    await confirm(page, 'Add endpoint');

    await button(page, 'Edit').click();
    await page.getByLabel('Description').fill('Production');
    await confirm(page, 'Save changes');
    const endpoint = await saved();
    expect(endpoint).toMatchObject({ description: 'Production', rate_limit: 25 });
    expect(endpoint.event_types.toSorted()).toEqual(['batch.completed', 'batch.item.completed', 'job.completed']);

    await button(page, 'Disable').click();
    await confirm(page, 'Disable endpoint');
    expect(await button(page, 'Send test').count()).toBe(0);
    await customer.publish(job('job_missed'));
    await button(page, 'Enable').click();
    await confirm(page, 'Enable endpoint');
    await button(page, 'Recover').click();
    await sees(page, '1 webhook will be sent');
    await confirm(page, 'Recover');
    await sees(page, 'Sending 1 webhook.');
    const [replayed] = await receiver.waitFor(1);
    expect(replayed?.headers['x-gateway']).toBe('let-me-in');

    await button(page, 'Delete').click();
    await confirm(page, 'Delete endpoint');
    await sees(page, 'No endpoints yet');
    expect(await saved()).toBeUndefined();
  });

  it('reveals, copies and rotates the secret, and sees both secrets during the overlap', async () => {
    const customer = await TestAccount.create(server);
    const { secret } = await customer.call('GET', '/secret');
    const { page, complaints } = await customer.open(browser, '/settings/webhooks', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });

    expect(await page.content()).not.toContain(secret);
    await button(page, 'Copy the secret').click();
    await sees(page, 'Copied the secret.');
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(secret);
    await button(page, 'Reveal the secret').click();
    await sees(page, secret);

    await button(page, 'Rotate secret').click();
    await confirm(page, 'Rotate');
    await sees(page, /the old secret ends in (23 h 59 min|1 d)/);
    await button(page, 'Reveal the new secret').click();
    await button(page, 'Reveal the old secret').click();
    await sees(page, (await customer.call('GET', '/secret')).secret);
    await sees(page, secret);
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, 'Rotate secret').click();
    await confirm(page, 'Replace now');
    await button(page, 'Reveal the secret').waitFor();
    expect(await customer.call('GET', '/secret')).toMatchObject({ previous_secret: null });
    expect(complaints).toEqual([]);
  });

  it('filters deliveries through the address, and retries all that failed within the filters and no others', async () => {
    const [first, second] = [await receiverThat(500), await receiverThat(500)];
    const customer = await TestAccount.create(server);
    const endpoint = await customer.addEndpoint(first.url);
    await customer.addEndpoint(second.url);
    await customer.publish(job('job_a'), job('job_b'), job('job_c', { event: 'job.failed' }));
    await waitFor(async () => (await customer.call('GET', '/deliveries?status=failed')).data.length === 6);
    const { page, complaints } = await customer.open(browser);

    await page.getByRole('link', { name: /6 webhooks undelivered/ }).click();
    await seesRows(page, 6);
    await button(page, 'Failed').click();
    await page.getByLabel('Event type').selectOption('job.completed');
    await page.getByLabel('Sent to', { exact: true }).selectOption(endpoint.id);
    await page.reload();
    await seesRows(page, 2);
    expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
      status: 'failed',
      event: 'job.completed',
      endpoint: endpoint.id,
    });

    await rows(page).first().click();
    await page.getByRole('main').getByRole('link', { name: 'Deliveries' }).click();
    await seesRows(page, 2);

    first.respond(200);
    second.respond(200);
    await button(page, 'Send these again').click();
    await sees(page, '2 webhooks will be sent');
    await confirm(page, 'Send again');
    await sees(page, 'Sending 2 webhooks.');
    await sees(page, 'No delivery matches');
    expect((await customer.call('GET', '/deliveries?status=failed')).data).toHaveLength(4);

    await button(page, 'Clear filters').click();
    await seesRows(page, 6);
    await page.getByLabel('Time', { exact: true }).selectOption('custom');
    await page.getByLabel('From', { exact: true }).fill('2100-01-01');
    await sees(page, 'No delivery matches');
    expect(complaints).toEqual([]);
  });

  it('finds a job or a batch by its id, learns why a message was skipped, and sends it after all', async () => {
    const receiver = await receiverThat(200);
    const customer = await TestAccount.create(server);
    const [skipped] = await customer.publish(job('job_early'));
    await customer.addEndpoint(receiver.url);
    await customer.publish(
      ...['job_1', 'job_2'].map((job_id) => ({ data: { job_id, batch_id: 'batch_1' } })),
      job('job_3'),
    );
    const { page, complaints } = await customer.open(browser, '/deliveries');

    await search(page, 'Search by job or batch ID', 'batch_1');
    await seesRows(page, 2);
    await search(page, 'Search by job or batch ID', ' job_3 ');
    await seesRows(page, 1);
    expect(await button(page, 'Recover').count()).toBe(0);

    await search(page, 'Search by job or batch ID', 'job_early');
    const { detail } = await customer.call('GET', `/messages/${skipped.id}`);
    await rows(page, 'Messages').filter({ hasText: detail }).click();
    await button(page, 'Send to an endpoint').click();
    await confirm(page, 'Send');
    await sees(page, 'Attempt 1 succeeded');
    await navigate(page, 'Messages');
    await sees(rows(page, 'Messages').filter({ hasText: 'Skipped at first, sent later.' }), 'Delivered');
    expect(complaints).toEqual([]);
  });

  it('sees the time to the next retry, local times with UTC on hover, and cancels by keyboard', async () => {
    const receiver = await receiverThat({ status: 503, headers: { 'retry-after': '1800' } });
    const customer = await TestAccount.create(server);
    const delivery = await customer.deliver(job('job_slow', { webhook_url: receiver.url }), 'retrying');
    const { page, complaints } = await customer.open(browser, `/deliveries/${delivery.id}`, {
      timezoneId: 'Asia/Kolkata',
    });

    await sees(page, /We try again in (2\d|30) min/);
    const created = page.getByRole('region', { name: 'Details' }).locator('time');
    const inKolkata = new Date(Date.parse(delivery.created_at) + 5.5 * 3_600_000);
    expect(await created.textContent()).toContain(
      `${inKolkata.getUTCHours() % 12 || 12}${inKolkata.toISOString().slice(13, 19)}`,
    );
    expect(await created.getAttribute('title')).toBe(
      `${delivery.created_at.slice(0, 10)} ${delivery.created_at.slice(11, -1)} UTC`,
    );

    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await page.keyboard.press(key);
    };
    // Skip to the content, pass the link back, and open the dialog; leave it, which puts the focus back.
    await press('Tab', 'Enter', 'Tab', 'Tab', 'Enter');
    await sees(page, 'Cancel this delivery?');
    await press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press('Enter', 'Tab', 'Enter');
    await sees(page, 'This delivery was cancelled');
    expect(complaints).toEqual([]);
  });

  it('makes the same few requests, and loads one page of rows, however many deliveries there are', async () => {
    const receiver = await receiverThat(200);
    async function visit(deliveries: number): Promise<Record<string, string[]>> {
      const customer = await TestAccount.create(server);
      await customer.addEndpoint(receiver.url);
      const [first] = await customer.publish(...Array.from({ length: deliveries }, (_, n) => job(`job_${n}`)));
      const { page, requests } = await customer.open(browser);
      const calls: Record<string, string[]> = {};
      const pages = {
        overview: '',
        delivery: `/deliveries/${first.delivery_ids[0]}`,
        messages: '/messages',
        deliveries: '/deliveries',
      };
      for (const [name, path] of Object.entries(pages)) {
        await page.goto('about:blank');
        requests.length = 0;
        await page.goto(server.url + customer.path + path);
        await settled(page);
        await page.waitForLoadState('networkidle');
        // A refresh repeats a call, with a later `since`; anything else that grew would be a new one.
        const seen = requests
          .filter(({ pathname }) => pathname.startsWith('/v1/'))
          .map((url) => (url.searchParams.delete('since'), url.pathname + url.search));
        calls[name] = [...new Set(seen)]
          .map((call) => call.replace(customer.id, 'A').replace(/(dlv|msg)_\w+/, 'ID'))
          .sort();
      }
      await seesRows(page, Math.min(deliveries, 25));
      if (deliveries > 25) {
        await button(page, 'Older').click();
        await sees(page, `job_${deliveries - 26}`);
        await seesRows(page, 25);
        await button(page, 'Newer').click();
        await sees(page, `job_${deliveries - 1}`);
      }
      await page.close();
      return calls;
    }

    const few = await visit(2);
    expect(await visit(1000)).toEqual(few);
    expect(few.deliveries).toEqual([
      '/v1/accounts/A',
      '/v1/accounts/A/deliveries?limit=25',
      '/v1/accounts/A/endpoints?limit=50',
      '/v1/archive',
      '/v1/event-types',
      '/v1/me',
    ]);
    for (const calls of Object.values(few)) expect(calls.length).toBeLessThanOrEqual(7);
  });
});

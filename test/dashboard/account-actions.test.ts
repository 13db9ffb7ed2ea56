import type { Browser, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, job, navigate, receiverThat, rows, sees, signIn, TestAccount } from './scene.js';

const SETTINGS = '/settings/webhooks';

describe.skipIf(lacks('chromium'))('acting on an account in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  const notice = (page: Page, text: string): ReturnType<Page['locator']> => page.locator('.notice', { hasText: text });

  it('a customer pauses everything until a time, sees the pause on each page and delivery, and resumes', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.addEndpoint(receiver.url);
    const { page, complaints } = await customer.open(browser, SETTINGS, { timezoneId: 'Asia/Kolkata' });
    const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);

    await button(page, 'Pause all').click();
    await page.getByRole('combobox', { name: 'Resume' }).selectOption('typed');
    await page.getByLabel('On', { exact: true }).fill(day);
    expect(await accessibilityFaults(page)).toEqual([]);
    await confirm(page, 'Pause');
    expect(await customer.call('GET', '')).toMatchObject({ paused: true, paused_until: `${day}T18:30:00.000Z` });

    await customer.publish(job('job_held'));
    for (const name of ['Overview', 'Messages', 'Deliveries']) {
      await navigate(page, name);
      await page.getByRole('heading', { level: 1, name }).waitFor();
      await sees(notice(page, 'This account is paused'), 'It resumes by itself');
    }
    await rows(page).filter({ hasText: 'Paused' }).click();
    await sees(page, 'The next attempt waits for the pause to end');
    expect(receiver.requests).toEqual([]);

    await button(page, 'Resume').click();
    await confirm(page, 'Resume');
    await sees(page, 'Attempt 1 succeeded');
    expect(await notice(page, 'paused').count()).toBe(0);
    expect(complaints).toEqual([]);
  });

  it('support pauses one endpoint, which still gets a test, and only its deliveries are marked', async () => {
    const [customer, paused, other] = [
      await TestAccount.create(server),
      await receiverThat(200),
      await receiverThat(200),
    ];
    await customer.addEndpoint(paused.url);
    await customer.addEndpoint(other.url);
    const support = (await server.post('/v1/api-keys', { role: 'support' })).body.key;
    const { page, complaints } = await signIn(browser, server.url + customer.path + SETTINGS, support);
    const item = page.locator('.endpoint', { hasText: paused.origin });

    await button(item, 'Pause').click();
    await confirm(page, 'Pause');
    await sees(item, 'It stays paused until someone resumes it.');
    await customer.publish(job('job_1'));
    await other.waitFor(1);
    await button(item, 'Send test').click();
    await sees(item, 'Test delivered');

    await navigate(page, 'Deliveries');
    await sees(rows(page).filter({ hasText: 'Paused' }), paused.origin);
    expect(await rows(page).filter({ hasText: 'Paused' }).count()).toBe(1);
    await button(notice(page, paused.origin), 'Resume').click();
    await confirm(page, 'Resume');
    expect((await paused.waitFor(2))[1]?.json.data.job_id).toBe('job_1');
    expect(complaints).toEqual([]);
  });

  it('the secret is fetched by a click and by nothing else, and the event log says who read it', async () => {
    const customer = await TestAccount.create(server);
    const { secret } = await customer.call('POST', '/secret/rotate', { overlap_seconds: 3600 });
    const { page, requests } = await signIn(browser, server.url + customer.path + SETTINGS, server.adminKey);
    const reads = (): number => requests.filter(({ pathname }) => pathname.endsWith('/secret')).length;
    async function refreshEverything(): Promise<void> {
      const refreshed = page.waitForResponse('**/endpoints?*');
      await page.evaluate("dispatchEvent(new Event('focus'))");
      await refreshed;
      await button(page, 'Pause all').or(button(page, 'Resume all')).click();
      await page.getByRole('dialog').locator('[type=submit]').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }

    await sees(page, 'Rotation under way');
    await refreshEverything();
    expect(reads()).toBe(0);
    expect(await server.list(`/v1/audit/events?account_id=${customer.id}&type=SecretRead`)).toEqual([]);

    await button(page, 'Reveal the new secret').click();
    await sees(page, secret);
    await refreshEverything();
    expect(reads()).toBe(1);

    await navigate(page, 'Event log');
    await sees(rows(page, 'Events').filter({ hasText: 'The signing secret was read' }), /admin key/i);
    await sees(rows(page, 'Events').filter({ hasText: 'AccountPaused' }), 'All its deliveries wait');
  });

  it('an admin sets a retention, then closes the account by typing its ID, and sees what is left', async () => {
    const customer = await TestAccount.create(server, 'Leaving Ltd');
    await customer.addEndpoint((await receiverThat(200)).url);
    await customer.deliver(job('job_before'), 'succeeded');
    const { page } = await signIn(browser, server.url + customer.path + SETTINGS, server.adminKey);
    const dialog = page.getByRole('dialog');

    await button(page, 'Change retention').click();
    await page.getByLabel('Keep payloads for').fill('a month');
    await button(dialog, 'Save').click();
    await sees(dialog.getByRole('alert'), 'a duration such as 30d');
    await page.getByLabel('Keep payloads for').fill(' 30d ');
    await confirm(page, 'Save');
    await sees(page, 'erased after 30d');

    await button(page, 'Close account').click();
    const typed = page.getByLabel(`Type ${customer.id} to confirm`);
    await typed.fill('Leaving Ltd');
    await typed.press('Enter');
    expect(await button(dialog, 'Close account').isDisabled()).toBe(true);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect((await customer.call('GET', '')).closed_at).toBeNull();
    await typed.fill(customer.id);
    await confirm(page, 'Close account');

    await sees(page, 'This account was closed on');
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
    await customer.publish(job('job_after'));
    await navigate(page, 'Overview');
    await sees(page, '1 came after the account was closed');
    await navigate(page, 'Messages');
    await rows(page, 'Messages').filter({ hasText: 'job_after' }).click();
    await sees(page, 'Nothing is sent or kept for a closed account.');
    await navigate(page, 'Accounts');
    await sees(rows(page, 'Accounts').filter({ hasText: customer.id }), 'Closed');
    expect(await page.getByText('Leaving Ltd').count()).toBe(0);
  });

  it('a key with an expiry is a key and not a link, and shows when it was last used', async () => {
    const { page, complaints } = await signIn(browser, `${server.url}/keys`, server.adminKey);
    await button(page, 'Create key').click();
    await page.getByLabel('Name', { exact: true }).fill('Contractor');
    await page.getByRole('radio', { name: /^Support/ }).check();
    await page.getByLabel('Expires').selectOption('In 30 days');
    await button(page.getByRole('dialog'), 'Create key').click();
    const key = await page.getByRole('group', { name: 'the key' }).innerText();
    await confirm(page, 'Done');
    const cell = (name: string): ReturnType<Page['locator']> =>
      rows(page, 'API keys').filter({ hasText: 'Contractor' }).locator(`[data-label="${name}"]`);
    await sees(cell('Last used'), 'Not seen');

    const { expires_at } = (await server.get('/v1/me', { key })).body;
    expect((Date.parse(expires_at) - Date.now()) / 86_400_000).toBeCloseTo(30, 1);
    expect(await cell('Expires').locator('time').getAttribute('datetime')).toBe(expires_at);
    await server.post(`/v1${(await TestAccount.create(server)).path}/pause`, {}, { key });
    await cell('Last used').locator('time').waitFor();
    await server.query(`UPDATE api_keys SET expires_at = now() - interval '1 minute' WHERE name = 'Contractor'`);
    await navigate(page, 'Accounts');
    await navigate(page, 'API keys');
    await sees(cell('Expires'), 'Expired');
    await button(page, 'Revoke Contractor').click();
    await confirm(page, 'Revoke key');

    await navigate(page, 'Event log');
    await sees(rows(page, 'Events'), 'Contractor (support key)');
    expect(complaints).toEqual([]);
  });
});

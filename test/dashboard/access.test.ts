import type { Browser, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ADMIN_KEY, startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver } from '../harness/receiver.js';
import { accessibilityFaults, launchBrowser, openTab, settled } from './browser.js';
import {
  button,
  confirm,
  TestAccount,
  navigate,
  QUICK_RETRIES,
  receiverThat,
  rows,
  search,
  sees,
  signIn,
} from './scene.js';

const ACCOUNT_PAGES = ['Overview', 'Deliveries', 'Messages', 'Event types', 'Settings'];
const STAFF_PAGES = [
  'Status',
  'Accounts',
  'Find a job',
  'Failing destinations',
  'Rejected messages',
  'Stuck batches',
  'Event log',
];
const RESENDING = ['Send test', 'Recover', 'Send again', 'Dismiss', 'Pause', 'Pause all'];
const CONFIGURING = ['Add endpoint', 'Edit', 'Disable', 'Delete', 'Reveal the secret', 'Rotate secret'];
const ADMINISTERING = [
  'Dashboard link',
  'Add account',
  'Change retention',
  'Close account',
  'Retry across accounts',
  'Redrive all',
  'Dismiss all',
];
const GUARDED = [...RESENDING, ...CONFIGURING, ...ADMINISTERING];

describe.skipIf(lacks('chromium'))('who sees what in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  let site: Receiver;
  let customer: TestAccount;
  let failed: any;
  beforeAll(async () => {
    site = await receiverThat(200);
    [server, browser] = await Promise.all([
      startServer({ env: { ...QUICK_RETRIES, DASHBOARD_FRAME_ANCESTORS: site.origin } }),
      launchBrowser(),
    ]);
    customer = await TestAccount.create(server, 'Northwind');
    await customer.addEndpoint((await receiverThat(500)).url);
    failed = await customer.deliver({ data: { job_id: 'job_lost' } }, 'failed');
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  async function keyFor(role: string): Promise<string> {
    return (await server.post('/v1/api-keys', { role, account_id: role === 'account' ? customer.id : undefined })).body
      .key;
  }

  async function paste(page: Page, key: string): Promise<void> {
    await page.getByLabel('API key').fill(key);
    await button(page, 'Sign in').click();
  }

  it.each([
    { role: 'account', pages: ACCOUNT_PAGES, buttons: [...RESENDING, ...CONFIGURING] },
    { role: 'auditor', pages: [...STAFF_PAGES, ...ACCOUNT_PAGES], buttons: [] },
    { role: 'support', pages: [...STAFF_PAGES, ...ACCOUNT_PAGES], buttons: RESENDING },
    {
      role: 'admin',
      pages: [...STAFF_PAGES, 'API keys', ...ACCOUNT_PAGES],
      buttons: GUARDED,
    },
  ])(
    'offers the $role role what it may use, and asks for nothing that is refused',
    async ({ role, pages, buttons }) => {
      const { page, complaints } = await signIn(
        browser,
        `${server.url}${customer.path}/deliveries/${failed.id}`,
        await keyFor(role),
      );
      expect(await page.getByRole('navigation', { name: 'Main' }).getByRole('link').allTextContents()).toEqual(pages);

      const offered = new Set<string>();
      const note = async (): Promise<void> => {
        await settled(page);
        const names = await page
          .locator('button')
          .evaluateAll((all) => all.map((one) => one.getAttribute('aria-label') ?? one.textContent));
        for (const name of names) if (GUARDED.includes(name)) offered.add(name);
      };
      await note();
      for (const name of pages) {
        await navigate(page, name);
        await page.getByRole('heading', { level: 1, name }).waitFor();
        if (name === 'Overview') await page.getByRole('link', { name: 'See deliveries' }).first().waitFor();
        await note();
      }
      expect([...offered].sort()).toEqual(buttons.toSorted());

      await page.goto(`${server.url}/keys`);
      await sees(page.getByRole('heading', { level: 1 }), role === 'admin' ? 'API keys' : 'Not open to your key');
      expect(complaints).toEqual([]);
    },
  );

  it('lets an auditor find a job in any account and step through its delivery as it stood after each event', async () => {
    const { page, complaints } = await signIn(browser, `${server.url}/find`, await keyFor('auditor'));
    await search(page, 'Any ID', 'job_lost');
    await rows(page, 'Messages').filter({ hasText: customer.id }).click();
    await rows(page).click();
    await page.getByRole('link', { name: 'History' }).click();

    const state = (event: number): ReturnType<Page['locator']> =>
      page.getByRole('region', { name: `After event ${event} of 8` }).locator('[aria-busy=false]');
    await sees(state(8), /^Failed$/);
    await page.getByRole('button', { name: /Delivery created/ }).click();
    await sees(state(1), /^Pending$/);
    await button(page, 'Later').click();
    await sees(state(2), /^Retrying$/);
    expect(await state(2).textContent()).toContain('Attempts made1');

    await navigate(page, 'Event log');
    await sees(page, (await server.get('/v1/audit/checkpoint')).body.public_key);
    await page.getByRole('combobox', { name: 'Type' }).selectOption('DeliveryFailed');
    await rows(page, 'Events').filter({ hasText: 'AttemptFailed' }).first().waitFor({ state: 'detached' });
    await button(page, 'DeliveryFailed').click();
    await sees(page.getByRole('dialog'), failed.id);
    expect(complaints).toEqual([]);
  });

  it('lets an admin add an account, link to it, and create and revoke a key', async () => {
    const { page, complaints } = await signIn(browser, `${server.url}/accounts`, ADMIN_KEY);
    await button(page, 'Add account').click();
    await page.getByLabel('Account ID', { exact: true }).fill('eu:acct.7');
    await confirm(page, 'Add account');
    await page.reload();
    await button(page, 'Dashboard link').click();
    await button(page, 'Create link').click();
    const link = await page.getByRole('group', { name: 'the link' }).innerText();
    await confirm(page, 'Done');
    expect((await server.get('/v1/me', { key: link.split('#token=')[1] })).body.account_id).toBe('eu:acct.7');

    await navigate(page, 'API keys');
    await button(page, 'Create key').click();
    await page.getByLabel('Name', { exact: true }).fill('Night shift');
    await page.getByRole('radio', { name: /^Support/ }).check();
    await button(page.getByRole('dialog'), 'Create key').click();
    const key = await page.getByRole('group', { name: 'the key' }).innerText();
    await confirm(page, 'Done');

    const other = await openTab(browser);
    await other.page.goto(server.url);
    await paste(other.page, ` ${key} `);
    await navigate(other.page, 'Accounts');
    await sees(other.page, 'Northwind');
    await button(page, 'Revoke Night shift').click();
    await confirm(page, 'Revoke key');
    await sees(other.page, 'That key has been revoked');
    expect(complaints).toEqual([]);
  });

  it('takes the token out of the address, stays signed in over a reload and in a new tab, and signs out of both', async () => {
    const { token } = await customer.call('POST', '/dashboard-links', {});
    const { page, requests } = await signIn(browser, `${server.url}/settings/webhooks`, token);
    expect(page.url()).toBe(`${server.url}${customer.path}/settings/webhooks`);
    expect(requests.filter(({ pathname, search }) => (pathname + search).includes(token))).toEqual([]);
    await page.reload();
    await sees(page, 'Signing secret');

    const second = await page.context().newPage();
    await second.goto(page.url());
    await sees(second, 'Signing secret');
    await button(second, 'Sign out').click();
    await button(page, 'Sign in').waitFor();
    expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage, document.cookie])')).not.toContain(token);
  });

  it('says what to do about an expired link, a producer key, a mangled key and another account', async () => {
    const { token } = await customer.call('POST', '/dashboard-links', {});
    const { page } = await signIn(browser, `${server.url}/accounts/someone_else`, token);
    await sees(page, 'Not found');
    await page.getByRole('link', { name: 'Go to the start page' }).click();
    await sees(page, 'Deliveries over time');

    const brief = await customer.call('POST', '/dashboard-links', { expires_in_seconds: 1 });
    await page.goto(brief.url);
    await sees(page, 'This link has expired');
    expect(await accessibilityFaults(page)).toEqual([]);
    await paste(page, await keyFor('producer'));
    await sees(page, 'That key can only publish');
    await paste(page, '“quoted”');
    await sees(page, 'Copy it again.');

    await page.evaluate(`location.hash = 'token=${(await customer.call('POST', '/dashboard-links', {})).token}'`);
    await sees(page, 'Deliveries over time');
  });

  it('says why a link or key does not work', async () => {
    const leaving = await TestAccount.create(server);
    const links = await Promise.all(
      [customer, customer, leaving].map((one) => one.call('POST', '/dashboard-links', {})),
    );
    const expires_at = new Date(Date.now() + 2000).toISOString();
    const brief = (await server.post('/v1/api-keys', { role: 'auditor', expires_at })).body.key;
    await server.delete(`/v1/api-keys/${(await server.get('/v1/me', { key: links[0].token })).body.id}`);
    await leaving.call('DELETE', '');
    const { page } = await openTab(browser);

    for (const [url, title] of [
      [links[0].url, 'This link has been revoked'],
      [links[1].url.slice(0, -9), 'This link is not whole'],
      [links[2].url, 'This account has been closed'],
    ]) {
      await page.goto(url);
      await sees(page, title);
    }
    await paste(page, brief);
    await sees(page, 'That key has expired');
  });

  it('keeps what it has when the server stops answering, and recovers when asked', async () => {
    const { page } = await customer.open(browser, '/deliveries');
    await page.context().setOffline(true);
    await sees(page, 'This may be out of date');
    await sees(page, 'job_lost');
    await navigate(page, 'Messages');
    await sees(page, 'Check your connection, then try again.');
    await button(page, 'Try again').waitFor();
    await page.context().setOffline(false);
    await button(page, 'Try again').click();
    await sees(page, 'job_lost');
  });

  it('can be framed by a site in DASHBOARD_FRAME_ANCESTORS, and by no other', async () => {
    const { url } = await customer.call('POST', '/dashboard-links', {});
    const framing = {
      status: 200,
      headers: { 'content-type': 'text/html' },
      body: `<iframe src="${url}" width="1200" height="800"></iframe>`,
    };
    site.respond(framing);
    const { page, complaints } = await openTab(browser);
    await page.goto(site.origin);
    await page.frameLocator('iframe').getByText('Deliveries over time').waitFor();

    await page.goto((await receiverThat(framing)).origin);
    await expect.poll(() => complaints.join(), { timeout: 30_000 }).toContain('frame-ancestors');
  });
});

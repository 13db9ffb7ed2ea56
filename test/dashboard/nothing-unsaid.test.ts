import type { Browser, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { launchBrowser, settled } from './browser.js';
import {
  button,
  confirm,
  loseNextAnswer,
  receiverThat,
  search,
  secondTab,
  sees,
  signIn,
  TestAccount,
} from './scene.js';

const SETTINGS = '/settings/webhooks';

describe.skipIf(lacks('chromium'))('the dashboard says what is true', () => {
  let server: Server;
  let browser: Browser;
  let url: string;
  beforeAll(async () => {
    [server, browser, { url }] = await Promise.all([startServer(), launchBrowser(), receiverThat(200)]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  async function editEndpoint(fields: object): Promise<{ customer: TestAccount; route: string; page: Page }> {
    const customer = await TestAccount.create(server);
    const { id } = await customer.addEndpoint(url, fields);
    const { page } = await customer.open(browser, SETTINGS);
    await button(page, 'Edit').click();
    return { customer, route: `/endpoints/${id}`, page };
  }

  it('when the server hangs, on a page and in a dialog', async () => {
    const { page } = await signIn(browser, `${server.url}/status`, server.adminKey);
    await sees(page, 'All accounts, right now.');
    await page.route('**/v1/**', () => undefined);
    await page.evaluate(`{
      const timeout = AbortSignal.timeout.bind(AbortSignal);
      AbortSignal.timeout = (ms) => timeout(ms / 100);
      dispatchEvent(new Event('focus'));
    }`);
    await sees(page, /It was last read on .*The server did not answer/);
    expect(await page.getByText('right now').count()).toBe(0);

    await page.getByRole('link', { name: 'API keys' }).click();
    await button(page, 'Create key').click();
    await button(page.getByRole('dialog'), 'Create key').click();
    await sees(page.getByRole('dialog'), 'The server did not answer');
    await confirm(page, 'Cancel');
  });

  it('when a refusal is about a field that is not being edited', async () => {
    const { page } = await editEndpoint({ headers: { Authorization: 'Bearer saved' } });
    await page.getByText('OAuth 2').click();
    await page.getByLabel('Send an access token').check();
    await page.getByLabel('Token URL').fill(`${url}/token`);
    await page.getByLabel('Client ID').fill('id');
    await page.getByLabel('Client secret').fill('secret');
    await button(page, 'Save changes').click();
    await sees(page.getByRole('dialog').getByRole('alert'), /Authorization/);
  });

  it('when an edit or the end of an overlap is tried again after a lost answer', async () => {
    const { customer, route, page } = await editEndpoint({ headers: { 'X-Token': 'old' } });
    async function pressTwice(name: string, call: string): Promise<void> {
      await loseNextAnswer(page, call);
      await button(page.getByRole('dialog'), name).click();
      await sees(page.getByRole('dialog'), 'The server did not answer');
      await confirm(page, name);
    }
    await button(page, 'Replace headers').click();
    await page.getByLabel('Header 1 value').fill('new');
    await customer.call('POST', '/secret/rotate', { overlap_seconds: 3600 });
    await pressTwice('Save changes', `**${route}`);
    await sees(page, 'Endpoint saved.');

    await button(page, 'End the overlap now').click();
    await pressTwice('End the overlap', '**/secret/previous');
    await sees(page, 'The old secret has ended.');
  });

  it('when two people change a URL’s password, and sends no field that was put back', async () => {
    const withPassword = (password: string): string => url.replace('://', `://user:${password}@`);
    const { customer, route, page } = await editEndpoint({ url: withPassword('first'), rate_limit: 5 });
    await page.getByLabel('Rate limit (optional)').fill('9');
    await page.getByLabel('Rate limit (optional)').fill('5');
    await page.getByLabel('Endpoint URL').fill(withPassword('mine'));
    const theirs = await customer.call('PATCH', route, { url: withPassword('theirs'), rate_limit: 50 });

    await button(page, 'Save changes').click();
    await sees(page, 'Save again to replace its password with yours');
    expect((await customer.call('GET', route)).etag).toBe(theirs.etag);
    await confirm(page, 'Save changes');
    expect((await customer.call('GET', route)).rate_limit).toBe(50);
  });

  it('when another tab has given the secret, or begun the pause, that a dialog is about to', async () => {
    const customer = await TestAccount.create(server);
    const route = `/endpoints/${(await customer.addEndpoint(url)).id}`;
    const { page } = await customer.open(browser, SETTINGS);
    await button(page, 'Secret').click();

    for (const [open, submit, change, read] of [
      ['Give it its own secret', 'Create secret', `${route}/secret/rotate`, `${route}/secret`],
      ['Pause', 'Pause', `${route}/pause`, route],
      ['Pause all', 'Pause', '/pause', ''],
    ]) {
      await button(page, open).click();
      await customer.call(
        'POST',
        change,
        open.startsWith('Pause') ? { until: '2100-01-01T00:00:00Z' } : { overlap_seconds: 0 },
      );
      const theirs = await customer.call('GET', read);
      await button(page.getByRole('dialog'), submit).click();
      await sees(page, 'This has changed since you opened it');
      await confirm(page, 'Cancel');
      expect(await customer.call('GET', read)).toEqual(theirs);
    }
  });

  it('when the retention was changed under its dialog', async () => {
    const customer = await TestAccount.create(server);
    const { page } = await signIn(browser, server.url + customer.path + SETTINGS, server.adminKey);
    await button(page, 'Change retention').click();
    await customer.call('PUT', '', { payload_retention: 'keep' });
    await button(page, 'Save').click();
    await sees(page, 'This has changed since you opened it');
    expect((await customer.call('GET', '')).payload_retention).toBe('keep');
  });

  it('when an endpoint that is enabled again is still paused', async () => {
    const customer = await TestAccount.create(server);
    const { id } = await customer.addEndpoint(url);
    await customer.call('POST', `/endpoints/${id}/pause`, {});
    await customer.call('PATCH', `/endpoints/${id}`, { enabled: false });
    const { page } = await customer.open(browser, SETTINGS);
    await button(page, 'Enable').click();
    await sees(page.getByRole('dialog'), 'The endpoint is paused, so its webhooks wait');
  });

  it('in plain words, beside the field that is wrong', async () => {
    const customer = await TestAccount.create(server);
    const { page } = await signIn(browser, `${server.url}/rejected?range=custom`, server.adminKey);
    await page.getByLabel('From', { exact: true }).fill('2026-02-01');
    await page.getByLabel('To', { exact: true }).fill('2026-01-01');
    await sees(page.locator('.moment'), '“To” is before “From”.');
    await button(page, 'Clear filters').click();
    await search(page, 'Account ID', 'Northwind Traders');
    await sees(page.getByRole('search', { name: 'Account ID' }), 'This is not an ID.');
    expect(await page.getByRole('main').innerText()).not.toMatch(/account_id|start page/);

    await page.goto(`${server.url}/accounts`);
    await button(page, 'Add account').click();
    await page.getByLabel('Account ID', { exact: true }).fill('  ');
    await page.keyboard.press('Enter');
    await sees(page.locator('.field'), 'Fill this in.');

    await page.goto(server.url + customer.path + SETTINGS);
    await button(page, 'Pause all').click();
    await page.getByLabel('Resume', { exact: true }).selectOption('typed');
    await page.getByLabel('On', { exact: true }).fill('2020-01-01');
    await button(page.getByRole('dialog'), 'Pause').click();
    await sees(page, 'This time has passed.');
  });

  it('and asks for a key, rather than take another account’s', async () => {
    const [one, other] = [await TestAccount.create(server), await TestAccount.create(server)];
    const { page: quick } = await one.open(browser);
    const slow = await secondTab(quick, (await other.call('POST', '/dashboard-links', {})).url);
    await slow.evaluate('BroadcastChannel.prototype.postMessage = () => undefined');
    const third = await secondTab(quick, server.url);
    expect(await third.locator('h1').textContent()).toBe('Sign in');

    await Promise.all([third.close(), button(slow, 'Sign out').click()]);
    await slow.reload();
    await settled(slow);
    expect(await slow.locator('h1').textContent()).toBe('Sign in');
  });
});

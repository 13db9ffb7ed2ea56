import { launch, type Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { onCleanUp, programPath, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { DESKTOP } from './browser.js';
import { job, receiverThat, TestAccount } from './scene.js';

/** Firefox would otherwise call Mozilla's services as it starts. */
const NO_BACKGROUND_NETWORKING = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,',
  'dom.push.connection.enabled': false,
  'browser.region.network.url': '',
};

/** Playwright drives only its own patched Firefox, so this file uses Puppeteer, which drives a stock one. */
async function openFirefox(): Promise<Page> {
  const browser = await launch({
    browser: 'firefox',
    executablePath: programPath('firefox-esr'),
    extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
    defaultViewport: DESKTOP,
    timeout: 120_000,
  });
  onCleanUp(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(45_000);
  return page;
}

describe.skipIf(lacks('firefox-esr'))('a customer in Firefox', () => {
  it('adds an endpoint, tests it, finds a failing delivery, fixes the URL, retries and sees it succeed', async () => {
    const [server, page] = await Promise.all([startServer(), openFirefox()]);
    const receiver = await receiverThat(({ path }) => (path === '/hook' ? 200 : 404));
    const customer = await TestAccount.create(server);
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const press = (text: string, within = ''): Promise<void> =>
      page.locator(`::-p-xpath(${within}//*[self::a or self::button][normalize-space()="${text}"])`).click();
    const sees = (text: string): Promise<unknown> => page.waitForSelector(`::-p-text(${text})`);
    async function confirm(text: string): Promise<void> {
      await press(text, '//dialog');
      await page.waitForSelector('dialog', { hidden: true });
    }
    const url = page.locator('dialog input[inputmode=url]');

    await page.goto((await customer.call('POST', '/dashboard-links', {})).url);
    await press('Add an endpoint');
    await url.fill(`${receiver.origin}/ho`);
    await confirm('Add endpoint');
    await press('Send test');
    await sees('Test failed');

    await customer.deliver(job('job_story'), 'retrying');
    await press('Deliveries');
    await page.locator('::-p-text(job_story)').click();
    await press('Endpoint settings');
    await press('Edit');
    await url.fill(receiver.url);
    await confirm('Save changes');

    await page.evaluate('history.back()');
    await press('Send again');
    await confirm('Send');
    await page.waitForSelector('.page-header ::-p-text(Succeeded)');
    const arrived = receiver.requests.filter(({ path }) => path === '/hook').map(({ json }) => json.data.job_id);
    expect(arrived).toContain('job_story');
    expect(errors).toEqual([]);
  });
});

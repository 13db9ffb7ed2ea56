import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, receiverThat, sees, signIn, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium'))('credentials in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('asks even an admin for the headers and password again when the origin changes', async () => {
    const [before, after] = [await receiverThat(200), await receiverThat(200)];
    const customer = await TestAccount.create(server);
    const headers = { 'X-Token': 'old token', 'X-Gone': 'old too' };
    await customer.addEndpoint(before.url.replace('//', '//shop:old-password@'), { headers });
    const { page, complaints } = await signIn(
      browser,
      `${server.url}${customer.path}/settings/webhooks`,
      server.adminKey,
    );
    await button(page, 'Edit').click();
    const url = page.getByLabel('Endpoint URL');

    await url.fill(`${await url.inputValue()}/v2`);
    await sees(page, 'Their values cannot be shown again');
    expect(await page.getByLabel('Password for the new URL').count()).toBe(0);

    await page.getByText('Rate limit and headers').click();
    await url.fill(after.url.replace('//', '//shop:***@'));
    await sees(page, 'the saved headers do not go with it');
    expect(await page.locator('dialog input:invalid:visible').count()).toBe(3);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByLabel('Password for the new URL').fill('new#100%41');
    await page.getByLabel('Header 1 value').fill('new token');
    await button(page, 'Remove header 2').click();
    await confirm(page, 'Save changes');

    await customer.publish({ data: { job_id: 'job_1' } });
    const [request] = await after.waitFor();
    expect(request.headers).toMatchObject({
      'x-token': 'new token',
      authorization: `Basic ${btoa('shop:new#100%41')}`,
    });
    expect(request.headers).not.toHaveProperty('x-gone');
    expect(complaints).toEqual([]);
  });

  it('shows the form that works for an imported secret without padding', async () => {
    const { page, complaints } = await (await TestAccount.create(server)).open(browser, '/settings/webhooks');
    const secret = `whsec_${'QUJD'.repeat(20)}QQ`;
    await button(page, 'Rotate secret').click();
    await page.getByLabel('Use a secret of your own').fill(secret);
    await button(page, 'Rotate').click();

    await sees(page.getByRole('dialog'), `give it ${secret}== instead`);
    expect([...complaints, ...(await accessibilityFaults(page))]).toEqual([]);
    await confirm(page, 'Done');
  });
});

import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, navigate, QUICK_RETRIES, receiverThat, sees, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium'))('the dashboard says so when', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    const env = { ...QUICK_RETRIES, ENDPOINT_DISABLE_AFTER: '1s' };
    [server, browser] = await Promise.all([startServer({ env }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('a payload has been erased, and offers no retry', async () => {
    const [receiver, customer] = [await receiverThat(500), await TestAccount.create(server)];
    const { id } = await customer.deliver({ webhook_url: receiver.url, data: { job_id: 'job_1' } }, 'failed');
    await customer.call('DELETE', '/payloads');

    const { page, complaints } = await customer.open(browser, `/deliveries/${id}`);

    await sees(page, 'The payload has been erased');
    await sees(page, 'It cannot be sent again');
    expect(await button(page, 'Send again').and(page.locator(':enabled')).count()).toBe(0);
    expect([...complaints, ...(await accessibilityFaults(page))]).toEqual([]);
  });

  it('the service has disabled an endpoint', async () => {
    const [receiver, customer] = [await receiverThat(500), await TestAccount.create(server)];
    const { id } = await customer.addEndpoint(receiver.url);
    const reason = await waitFor(async () => {
      await customer.publish({ data: { job_id: `job_${performance.now()}` } });
      return (await customer.call('GET', `/endpoints/${id}`)).disabled_reason;
    });

    const { page, complaints } = await customer.open(browser);
    await sees(page, 'was disabled');
    await navigate(page, 'Settings');

    await sees(page, `${reason} Fix it, then use “Recover”`);
    expect([...complaints, ...(await accessibilityFaults(page))]).toEqual([]);
  });
});

import type { Browser } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, DESKTOP, launchBrowser, PHONE } from './browser.js';
import { job, receiverThat, sees, signIn, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium'))("a delivery's history of 42 events", () => {
  let server: Server;
  let browser: Browser;
  let delivery: any, origin: string;
  beforeAll(async () => {
    const RETRY_SCHEDULE = Array.from({ length: 39 }, () => '1ms').join();
    [server, browser] = await Promise.all([startServer({ env: { RETRY_SCHEDULE } }), launchBrowser()]);
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(500)];
    origin = receiver.origin;
    delivery = await customer.deliver(job('job_long', { webhook_url: receiver.url }), 'failed');
  });

  it.each([DESKTOP, PHONE])('shows the state after event 36 at a width of $width, and names the job', async (size) => {
    const { page } = await signIn(browser, `${server.url}/history/${delivery.id}`, server.adminKey);
    await page.setViewportSize(size);
    await sees(page.getByRole('region', { name: 'Delivery' }), new RegExp(`job_long.*${origin}`));
    await page.locator('button.step').nth(35).click();

    const state = page.getByRole('region', { name: 'After event 36 of 42' }).getByText('Attempts made');
    await waitFor(async () => {
      const { y = -1 } = (await state.boundingBox()) ?? {};
      return y > 0 && y < size.height - 20;
    });
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});

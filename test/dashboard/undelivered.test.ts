import type { Browser, Locator, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver } from '../harness/receiver.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, job, QUICK_RETRIES, receiverThat, rows, sees, seesRows, TestAccount } from './scene.js';

const WAIT_LONG = { status: 503, headers: { 'retry-after': '1800' } };

/** Loaded into the server, so that no name exists and no question about one leaves the machine. */
const NO_NAMES = `
  import { Resolver } from 'node:dns/promises';
  Resolver.prototype.resolve4 = Resolver.prototype.resolve6 = async () => {
    throw Object.assign(new Error('no such name'), { code: 'ENOTFOUND' });
  };`;

const notice = (page: Page, destination: string): Locator =>
  page.getByRole('region', { name: 'Undelivered' }).locator('.notice', { hasText: destination });
const jobsOf = (receiver: Receiver, from: number): string[] =>
  receiver.requests
    .slice(from)
    .map(({ json }) => json.data.job_id)
    .toSorted();

describe.skipIf(lacks('chromium'))('what is undelivered, in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    const NODE_OPTIONS = `--import=data:text/javascript;base64,${btoa(NO_NAMES)}`;
    [server, browser] = await Promise.all([startServer({ env: { ...QUICK_RETRIES, NODE_OPTIONS } }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('leads the overview after an outage longer than the schedule, and one action sends it all', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(503)];
    const own = { webhook_url: receiver.url };
    for (const n of [1, 2, 3, 4]) await customer.deliver(job(`job_${n}`, own), 'failed');
    receiver.respond(WAIT_LONG);
    for (const n of [5, 6, 7]) await customer.deliver(job(`job_${n}`, own), 'retrying');
    receiver.respond(200);
    await customer.deliver(job('job_new', own), 'succeeded');
    const { page, complaints } = await customer.open(browser, '/messages');
    // A browser whose clock is wrong still asks for the server's last 24 hours.
    await page.clock.setFixedTime(Date.now() + 27 * 3_600_000);
    const asked = page.waitForRequest('**/stats?*');
    // None of it is in the period that the page is given.
    await page.route('**/stats?*', (call) =>
      call.continue({
        url: call
          .request()
          .url()
          .replace(/since=[^&]*/, 'since=2100-01-01&until=2100-01-02'),
      }),
    );
    await page.goto(`${server.url}${customer.path}?range=24h`);
    const since = new URL((await asked).url()).searchParams.get('since')!;
    expect((Date.now() - Date.parse(since)) / 3_600_000).toBeCloseTo(24, 1);

    await sees(page, 'No deliveries in the last 24 hours');
    await sees(notice(page, receiver.origin), '4 failed and 3 waiting for a retry');
    await sees(notice(page, receiver.origin), 'The server answered with HTTP 503');
    await sees(page, '7 webhooks undelivered');
    expect(await page.getByRole('main').innerText()).not.toMatch(/Nothing needs attention|first webhook|run out/);
    expect(await accessibilityFaults(page)).toEqual([]);

    const before = receiver.requests.length;
    await button(page, 'Recover').click();
    await sees(page, '7 webhooks will be sent');
    await confirm(page, 'Recover');
    await sees(page, 'Nothing needs attention');
    await receiver.waitFor(before + 7);
    expect(jobsOf(receiver, before)).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => `job_${n}`));
    expect(complaints).toEqual([]);
  });

  it('names a refused connection, a failed handshake and an unknown host, and each row acts on itself', async () => {
    const [customer, plain, gone] = [
      await TestAccount.create(server),
      await receiverThat(200),
      await receiverThat(200),
    ];
    await gone.close();
    const causes = [
      [gone.origin, 'The server refused the connection'],
      [plain.origin.replace('http:', 'https:'), 'A secure connection could not be made'],
      ['https://customer.test', 'The host name could not be found'],
    ];
    for (const [n, [webhook_url]] of causes.entries())
      await customer.deliver(job(`job_${n}`, { webhook_url }), 'failed');
    const { page } = await customer.open(browser);
    for (const [origin, cause] of causes) await sees(notice(page, origin.replace('https://', '')), cause);

    await notice(page, gone.origin).getByRole('link', { name: 'See deliveries' }).click();
    await sees(rows(page), 'job_0');
    await seesRows(page, 1);
    await button(page, 'Recover').click();
    await sees(page, '1 webhook will be sent');
    await confirm(page, 'Cancel');

    await page.goBack();
    await button(notice(page, gone.origin), 'Dismiss').click();
    await sees(page, '1 webhook will be dismissed');
    await confirm(page, 'Dismiss');
    await sees(page, '2 webhooks undelivered, at 2 destinations');
  });

  it('is recovered as it was counted, and what waits for a pause is named', async () => {
    const [customer, receiver, resting] = [
      await TestAccount.create(server),
      await receiverThat(500),
      await receiverThat(500),
    ];
    const { id } = await customer.addEndpoint(resting.url);
    await customer.deliver(job('job_paused'), 'failed');
    await customer.call('POST', `/endpoints/${id}/pause`, {});
    await customer.deliver(job('job_counted', { webhook_url: receiver.url }), 'failed');
    const { page } = await customer.open(browser);

    await button(page, 'Recover all').click();
    await sees(page, '2 webhooks will be sent');
    await sees(page, '1 of them will wait for a pause to end.');
    await customer.deliver(job('job_later', { webhook_url: receiver.url }), 'failed');
    const before = receiver.requests.length;
    receiver.respond(200);
    await confirm(page, 'Recover');
    await sees(page, 'Sending 1 webhook. Another 1 webhook waits for a pause to end.');
    await receiver.waitFor(before + 1);
    await sees(notice(page, receiver.origin), '1 failed.');
    expect(jobsOf(receiver, before)).toEqual(['job_counted']);
  });

  it('says that a message reached one of two endpoints, and that it has arrived before sending it again', async () => {
    const [customer, up, down] = [
      await TestAccount.create(server),
      await receiverThat(200),
      await receiverThat(WAIT_LONG),
    ];
    const [, second] = [await customer.addEndpoint(up.url), await customer.addEndpoint(down.url)];
    const [{ id }] = await customer.publish(job('job_1'));
    const [waiting] = await waitFor(async () => {
      const { data } = await customer.call('GET', '/deliveries?status=retrying');
      return data.length > 0 && data;
    });
    await customer.call('POST', `/deliveries/${waiting.id}/cancel`);
    const { page } = await customer.open(browser, '/messages');
    await sees(rows(page, 'Messages'), /^Reached 1 of 2$/);

    await rows(page, 'Messages').click();
    await button(page, 'Send again').click();
    await page.getByLabel('Send to').selectOption({ label: up.url });
    await sees(page, 'This message has arrived there already');
    await confirm(page, 'Cancel');

    down.respond(200);
    await customer.call('POST', `/messages/${id}/resend`, { endpoint_id: second.id });
    await page.goto(`${server.url}${customer.path}/deliveries/${waiting.id}`);
    await sees(page, 'Its message has arrived by another delivery');
    await button(page, 'Send again').click();
    await confirm(page, 'Send another copy');
    await down.waitFor(3);
  });
});

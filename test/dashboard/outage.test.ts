import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver } from '../harness/receiver.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import {
  button,
  confirm,
  job,
  navigate,
  receiverThat,
  rows,
  search,
  sees,
  seesRows,
  signIn,
  TestAccount,
} from './scene.js';

/** The wait that the receiver asks for keeps the schedule's own retry from coming while a slow test runs. */
const DOWN = { status: 503, headers: { 'retry-after': '1800' } };

describe.skipIf(lacks('chromium'))('an outage on the default retry schedule', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer({ env: { REQUEST_TIMEOUT: '2m' } }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  const jobsOf = (receiver: Receiver): string[] => receiver.requests.map(({ json }) => json.data.job_id);

  it('shows on the overview with its start, cause and backlog, and Recover sends each message once', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.addEndpoint(receiver.url);
    await customer.deliver(job('job_before'), 'succeeded');
    const { page, complaints } = await customer.open(browser);
    await sees(page, 'Nothing needs attention');

    receiver.respond(DOWN);
    for (const name of ['job_1', 'job_2', 'job_3']) await customer.deliver(job(name), 'retrying');
    const outage = page.locator('.notice', { hasText: 'has been failing since' });
    await sees(outage, 'The server answered with HTTP 503');
    await sees(outage, /3 waiting for a retry.*The next try is in \d+ min/);
    await sees(page.locator('.health', { hasText: '25% success' }), 'Failing');
    expect(await page.getByRole('main').innerText()).not.toMatch(/100%|Nothing needs attention/);
    expect(await accessibilityFaults(page)).toEqual([]);

    receiver.respond(200);
    await button(outage, 'Recover').click();
    await sees(page, '3 webhooks will be sent');
    await confirm(page, 'Recover');
    await sees(page, 'Nothing needs attention');
    expect(jobsOf(receiver).slice(4).toSorted()).toEqual(['job_1', 'job_2', 'job_3']);
    expect(complaints).toEqual([]);
  });

  it('of a job’s own URL leads to those deliveries, which can all be retried now, after a count', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(DOWN)];
    await customer.publish(...Array.from({ length: 15 }, (_, n) => job(`job_skipped_${n}`)));
    await customer.addEndpoint((await receiverThat(DOWN)).url);
    await customer.deliver(job('job_to_endpoint'), 'retrying');
    for (const name of ['job_1', 'job_2']) await customer.deliver(job(name, { webhook_url: receiver.url }), 'retrying');
    const { page, complaints } = await customer.open(browser);

    await sees(page, '15 messages skipped');
    await page.getByRole('link', { name: /URLs that came with a job/ }).click();
    await seesRows(page, 2);
    await button(page, 'Retrying').click();
    await page.getByLabel('Time', { exact: true }).selectOption('custom');
    await page.getByLabel('To', { exact: true }).pressSequentially('0115');
    await button(page, 'Send these again').click();
    await page.getByLabel('To', { exact: true }).and(page.locator(':focus-within')).waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
    await page.getByLabel('To', { exact: true }).fill('2100-01-15');

    receiver.respond(200);
    await button(page, 'Send these again').click();
    await sees(page, '2 webhooks will be sent');
    await confirm(page, 'Send again');
    await sees(page, 'No delivery matches');
    await button(page, 'Send these again').click();
    await sees(page, 'There is nothing to send');
    expect(jobsOf(receiver).slice(2).toSorted()).toEqual(['job_1', 'job_2']);
    expect(complaints).toEqual([]);
  });

  it.skipIf(lacks('postgres'))(
    'is not sent twice by a bulk retry during an automatic attempt, and a receiver that hangs shows',
    async () => {
      const [customer, receiver] = [await TestAccount.create(server), await receiverThat(DOWN)];
      await customer.addEndpoint(receiver.url);
      await customer.deliver(job('job_waiting'), 'retrying');
      const flying = await customer.deliver(job('job_flying'), 'retrying');
      receiver.respond(['hang', 200]);
      await server.query('UPDATE open_deliveries SET due_at = now() WHERE id = $1', [flying.id.slice(4)]);
      const [, , underWay] = await receiver.waitFor(3);
      const { page } = await customer.open(browser);
      await page.clock.setSystemTime(Date.now() - 3_600_000);
      await page.reload();
      await sees(page, /1 request in flight, the oldest for \d+ s/);

      await navigate(page, 'Deliveries');
      await button(page, 'Retrying').click();
      await sees(rows(page).filter({ hasText: 'job_flying' }), 'In flight for');
      await button(page, 'Send job_flying again').click();
      await sees(page, 'This message is on its way there');
      await confirm(page, 'Cancel');
      await button(page, 'Send these again').click();
      await sees(page, '1 webhook will be sent');
      await confirm(page, 'Send again');
      underWay.answer(200);
      await sees(page, 'No delivery matches');
      expect(jobsOf(receiver).slice(2)).toEqual(['job_flying', 'job_waiting']);
    },
  );

  it('of a disabled endpoint is recovered from when it was disabled, and no earlier', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.publish(job('job_unrelated'));
    const { id } = await customer.addEndpoint(receiver.url);
    await customer.call('PATCH', `/endpoints/${id}`, { enabled: false });
    await customer.publish(job('job_missed'));
    const { page } = await customer.open(browser, '/settings/webhooks');

    await button(page, 'Recover').click();
    await sees(page, '1 webhook will be sent');
    await page.getByText('Start at another time').click();
    await page.getByLabel('From', { exact: true }).fill('2020-01-01');
    await sees(page, '2 webhooks will be sent');
    await page.getByLabel('From', { exact: true }).fill('');
    await sees(page, '1 webhook will be sent');
    await confirm(page, 'Enable and recover');
    await sees(page, 'Sending 1 webhook.');
    await waitFor(() => jobsOf(receiver).includes('job_missed'));
  });

  it('is what staff find by any ID, and the account by part of its name', async () => {
    const customer = await TestAccount.create(server, 'Tailspin Toys');
    const delivery = await customer.deliver(
      job('job_sought', { webhook_url: (await receiverThat(DOWN)).url }),
      'retrying',
    );
    const { page, complaints } = await signIn(browser, `${server.url}/find?q=${delivery.id}`, server.adminKey);
    await page.getByRole('link', { name: 'Open the delivery' }).waitFor();

    for (const id of ['job_sought', delivery.message_id]) {
      await navigate(page, 'Find a job');
      await sees(page, 'Paste an ID');
      await search(page, 'Any ID', id);
      await sees(rows(page, 'Messages').filter({ hasText: 'job_sought' }), 'Retrying');
    }
    await search(page, 'Any ID', 'spin to');
    await sees(rows(page, 'Accounts'), customer.id);
    expect(complaints).toEqual([]);
  });
});

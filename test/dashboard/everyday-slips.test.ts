import type { Browser, Page } from 'playwright-core';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser, PHONE } from './browser.js';
import {
  button,
  confirm,
  job,
  loseNextAnswer,
  navigate,
  QUICK_RETRIES,
  receiverThat,
  rows,
  secondTab,
  sees,
  seesRows,
  signIn,
  TestAccount,
} from './scene.js';

const SETTINGS = '/settings/webhooks';
const WEST_OF_UTC = { timezoneId: 'America/Los_Angeles' };

describe.skipIf(lacks('chromium'))('the dashboard', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer({ env: QUICK_RETRIES }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  describe('in two tabs', () => {
    it('keeps each tab’s key, and gives a new tab the key of the tab that opened it', async () => {
      const customer = await TestAccount.create(server);
      const support = (await server.post('/v1/api-keys', { role: 'support', name: 'Sam of support' })).body.key;
      const { page: staff } = await signIn(browser, server.url + customer.path, support);
      const { url } = await customer.call('POST', '/dashboard-links', { name: 'Cleo the customer' });
      const linked = await secondTab(staff, url);
      const bookmark = await secondTab(staff, server.url);

      for (const [opener, name] of [
        [staff, 'Sam of support'],
        [linked, 'Cleo the customer'],
      ] as const) {
        const opening = opener.context().waitForEvent('page');
        await opener.getByRole('link', { name: 'Messages', exact: true }).click({ modifiers: ['ControlOrMeta'] });
        expect(await (await opening).locator('.identity strong').textContent()).toBe(name);
        await opener.reload();
        expect(await opener.locator('.identity strong').textContent()).toBe(name);
      }
      expect(await bookmark.locator('h1').textContent()).toBe('Sign in');
    });

    it('saves only what a form changed, and asks before it overwrites the other tab’s change', async () => {
      const customer = await TestAccount.create(server);
      const receiver = await receiverThat(200);
      const { id } = await customer.addEndpoint(receiver.url, { rate_limit: 5 });
      const { page: one } = await customer.open(browser, SETTINGS);
      const two = await secondTab(one);
      const editInBoth = (): Promise<unknown> => Promise.all([one, two].map((page) => button(page, 'Edit').click()));

      await editInBoth();
      await one.getByLabel('Endpoint URL').fill(`${receiver.url}/v2`);
      await one.getByLabel('Rate limit (optional)').fill('9');
      await confirm(one, 'Save changes');
      await two.getByLabel('Description').fill('Production');
      await confirm(two, 'Save changes');
      const merged = { url: `${receiver.url}/v2`, rate_limit: 9, description: 'Production' };
      expect(await customer.call('GET', `/endpoints/${id}`)).toMatchObject(merged);

      await editInBoth();
      await one.getByLabel('Rate limit (optional)').fill('20');
      await confirm(one, 'Save changes');
      await two.getByLabel('Rate limit (optional)').fill('30');
      await button(two, 'Save changes').click();
      await sees(two, 'Save again to replace its rate limit with yours');
      expect((await customer.call('GET', `/endpoints/${id}`)).rate_limit).toBe(20);
      await confirm(two, 'Save changes');
      expect(await customer.call('GET', `/endpoints/${id}`)).toMatchObject({ ...merged, rate_limit: 30 });
    });

    it('refuses to rotate over another tab’s rotation, and ends an overlap on request or when its time comes', async () => {
      const customer = await TestAccount.create(server);
      const { page } = await customer.open(browser, SETTINGS);
      await button(page, 'Rotate secret').click();
      await page.getByLabel('End the old secret').selectOption('0');
      const { secret } = await customer.call('POST', '/secret/rotate', { overlap_seconds: 3600 });
      await button(page, 'Replace now').click();
      await sees(page, 'This has changed since you opened it');
      await confirm(page, 'Cancel');

      await button(page, 'End the overlap now').click();
      await confirm(page, 'End the overlap');
      expect(await customer.call('GET', '/secret')).toMatchObject({ secret, previous_secret: null });

      const rotated = await customer.call('POST', '/secret/rotate', { overlap_seconds: 1 });
      await page.evaluate("dispatchEvent(new Event('focus'))");
      await waitFor(async () => {
        // The card may change between looking for the button and pressing it.
        await button(page, 'Reveal the secret')
          .click({ timeout: 500 })
          .catch(() => undefined);
        return page.getByText(rotated.secret).isVisible();
      });
    });
  });

  describe('west of UTC', () => {
    it('labels a day’s bar with that day, and names the zone', async () => {
      const customer = await TestAccount.create(server);
      const { created_at } = await customer.deliver(
        job('job_1', { webhook_url: (await receiverThat(200)).url }),
        'succeeded',
      );
      const { page } = await customer.open(browser, '?range=30d', WEST_OF_UTC);

      await sees(page, 'Each bar is a day in UTC.');
      const chart = page.getByRole('group', { name: /^Deliveries by/ });
      await chart.press('End');
      const tip = page.locator('.chart-tip');
      // The last bar is tomorrow's if UTC's midnight has just passed.
      if (!(await tip.textContent())?.includes('Succeeded 1')) await chart.press('ArrowLeft');
      const day = new Date(created_at).toLocaleString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
      expect(await tip.locator('strong').first().textContent()).toBe(day);

      await button(page, '1 hour').click();
      await sees(page, 'Times are in your time zone, America/Los Angeles.');
    });

    it('counts a date from its local midnight, and keeps fields and list in step through Back', async () => {
      const customer = await TestAccount.create(server);
      await customer.deliver(job('job_1', { webhook_url: (await receiverThat(200)).url }), 'succeeded');
      const { page, complaints } = await customer.open(browser, '/deliveries?range=custom', WEST_OF_UTC);
      const [from, to] = [page.getByLabel('From', { exact: true }), page.getByLabel('To', { exact: true })];
      const filters = (): object => Object.fromEntries(new URL(page.url()).searchParams);

      await from.fill('2020-01-15');
      await to.fill('2100-01-15');
      const first = { range: 'custom', since: '2020-01-15T08:00:00.000Z', until: '2100-01-16T08:00:00.000Z' };
      await expect.poll(filters).toEqual(first);
      await button(page, 'Succeeded').click();
      await from.fill('2099-01-01');
      await sees(page, 'No delivery matches');

      await page.goBack();
      await seesRows(page, 1);
      expect([await from.inputValue(), await to.inputValue()]).toEqual(['2020-01-15', '2100-01-15']);
      expect(await accessibilityFaults(page)).toEqual([]);

      await rows(page).click();
      await page.getByRole('link', { name: /^msg_/ }).click();
      await rows(page).click();
      await page.getByRole('main').getByRole('link', { name: 'Deliveries' }).click();
      await expect.poll(filters).toEqual(first);
      expect(complaints).toEqual([]);
    });
  });

  describe('in a dialog', () => {
    /** Keeps the page's next call of this route from the server until the function that it gives is called. */
    async function holdBack(page: Page, route: string): Promise<() => void> {
      let release = (): void => undefined;
      const released = new Promise<void>((resolve) => (release = resolve));
      await page.route(route, (call) => released.then(() => call.continue()), { times: 1 });
      return release;
    }

    it('waits for the answer, and shows the outcome even after the Back button', async () => {
      const { page } = await signIn(browser, `${server.url}/accounts`, server.adminKey);
      for (const [role, outcome] of [
        [/^Auditor/, 'Copy the new key'],
        [/^Account/, 'There was a problem with your last change'],
      ] as const) {
        await navigate(page, 'API keys');
        await button(page, 'Create key').click();
        await page.getByRole('radio', { name: role }).check();
        if (role.test('Account')) await page.getByLabel('Account ID').fill('not an id');
        const release = await holdBack(page, '**/v1/api-keys');
        await button(page.getByRole('dialog'), 'Create key').click();
        await sees(page, 'Working…');
        for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');
        await sees(page, 'Working…');

        await page.goBack();
        await page.getByRole('dialog').waitFor({ state: 'detached' });
        release();
        await sees(page.getByRole('dialog'), outcome);
        await confirm(page, 'Done');
      }
    });

    it('does a thing once, after a lost answer or a double click', async () => {
      const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
      const { page } = await signIn(browser, server.url + customer.path + SETTINGS, server.adminKey);
      const dialog = page.getByRole('dialog');
      async function pressAndLose(name: string, route: string): Promise<void> {
        await loseNextAnswer(page, route);
        await button(dialog, name).click();
        await sees(dialog, 'The server did not answer');
      }

      await button(page, 'Add endpoint').click();
      await page.getByLabel('Endpoint URL').fill(receiver.url);
      await pressAndLose('Add endpoint', '**/endpoints');
      await confirm(page, 'Add endpoint');
      await button(page, 'Send test').dblclick();
      await sees(page, 'Test delivered');
      expect((await customer.call('GET', '/deliveries')).data).toHaveLength(1);

      await button(page, 'Add endpoint').click();
      await page.getByLabel('Endpoint URL').fill(`${receiver.url}/2`);
      await pressAndLose('Add endpoint', '**/endpoints');
      await page.getByLabel('Description').fill('Changed in between');
      await button(dialog, 'Add endpoint').click();
      await sees(dialog, 'Your earlier try reached us after all');
      await confirm(page, 'Cancel');
      expect((await customer.call('GET', '/endpoints')).data).toHaveLength(2);

      await navigate(page, 'API keys');
      await button(page, 'Create key').click();
      await dialog.getByLabel('Name', { exact: true }).fill('Only once');
      await pressAndLose('Create key', '**/v1/api-keys');
      await button(dialog, 'Create key').dblclick();
      const key = await page.getByRole('group', { name: 'the key' }).innerText();
      expect(
        (
          await server.post(
            '/v1/messages',
            { event: 'job.completed', account_id: customer.id, ...job('job_1') },
            { key },
          )
        ).status,
      ).toBeLessThan(300);
      expect((await server.list('/v1/api-keys')).filter(({ name }) => name === 'Only once')).toHaveLength(1);
    });

    it('puts the focus on the field that is wrong, and refuses two headers of one name', async () => {
      const customer = await TestAccount.create(server);
      const { page } = await customer.open(browser, SETTINGS, { viewport: PHONE });
      const submit = button(page.getByRole('dialog'), 'Add endpoint');
      const hasFocus = (label: string): Promise<void> => page.getByLabel(label).and(page.locator(':focus')).waitFor();
      await button(page, 'Add endpoint').click();
      await page.getByLabel('Endpoint URL').fill('not a url');
      await page.getByText('More options').click();
      await page.getByText('Rate limit and headers').click();
      for (const [index, name] of ['X-Token', 'x-token '].entries()) {
        await button(page, 'Add header').click();
        await page.getByLabel(`Header ${index + 1} name`).fill(name);
        await page.getByLabel(`Header ${index + 1} value`).fill('value');
      }
      await page.getByText('Rate limit and headers').click();
      await page.getByText('More options').click();

      await submit.click();
      await hasFocus('Header 2 name');
      await sees(page, 'Two headers are named x-token.');
      await button(page, 'Remove header 2').click();
      await submit.click();
      await hasFocus('Endpoint URL');
      expect((await page.getByLabel('Endpoint URL').boundingBox())?.y).toBeGreaterThan(0);
    });
  });

  it('keeps keys apart from links, warns that a key’s links end with it, and names it in history', async () => {
    const customer = await TestAccount.create(server, 'First name');
    const { key } = (await server.post('/v1/api-keys', { role: 'admin', name: 'Backend' })).body;
    await Promise.all(
      Array.from({ length: 30 }, () => server.post(`/v1${customer.path}/dashboard-links`, {}, { key })),
    );
    const { page } = await signIn(browser, `${server.url}/keys`, server.adminKey);

    await button(page, 'Revoke Backend').click();
    await sees(page, 'This also ends 30 dashboard links');
    await confirm(page, 'Revoke key');
    await page.goto(`${server.url}/events?type=DashboardLinkCreated`);
    await sees(rows(page, 'Events'), 'Backend (admin key)');

    await navigate(page, 'Accounts');
    await button(page, 'Add account').click();
    await page.getByLabel('Account ID', { exact: true }).fill(customer.id);
    await page.getByLabel('Name (optional)').fill('Second name');
    await page.keyboard.press('Enter');
    await sees(page, 'An account with this ID exists already.');
    expect((await customer.call('GET', '')).name).toBe('First name');
  });

  it('says that a test is queued behind a rate limit', async () => {
    const customer = await TestAccount.create(server);
    const { id } = await customer.addEndpoint((await receiverThat(200)).url, { rate_limit: 1 });
    await customer.publish(...Array.from({ length: 90 }, (_, n) => job(`job_${n}`)));
    const { page } = await customer.open(browser, SETTINGS);
    await button(page, 'Send test').click();
    await sees(page, /The test is queued.*behind \d+ earlier deliveries.*allows 1 request a second/);
    await customer.call('DELETE', `/endpoints/${id}`);
  });

  it('offers another endpoint, and no retry, for a deleted endpoint’s delivery', async () => {
    const customer = await TestAccount.create(server);
    const gone = await customer.addEndpoint((await receiverThat(500)).url);
    await customer.deliver(job('job_1'), 'failed');
    await customer.call('DELETE', `/endpoints/${gone.id}`);
    await customer.addEndpoint((await receiverThat(200)).url);
    const { page, complaints } = await customer.open(browser, '/deliveries');

    await button(page, 'Send job_1 again').waitFor({ state: 'detached' });
    await rows(page).click();
    await button(page, 'Send to another endpoint').waitFor();
    expect(await button(page, 'Send again').or(page.getByText('Endpoint settings')).count()).toBe(0);
    await button(page, 'Send to another endpoint').click();
    await confirm(page, 'Send');
    await sees(page, 'Attempt 1 succeeded');
    expect(complaints).toEqual([]);
  });

  it('gives Standard Webhooks code that verifies with an imported secret', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    const { page } = await customer.open(browser, SETTINGS);
    for (const [index, secret] of ['our own secret, from before', `whsec_${'QUJD'.repeat(8)}QQ`].entries()) {
      await customer.call('POST', '/secret/rotate', { secret, overlap_seconds: 0 });
      await customer.publish(job(`job_${index}`, { webhook_url: receiver.url }));
      const { body, headers } = (await receiver.waitFor(index + 1))[index];
      await page.reload();
      await button(page, 'Show the code for my secret').click();
      const code = await page.getByRole('group', { name: 'the Standard Webhooks code' }).innerText();
      const run = new Function('Webhook', 'process', 'rawBody', 'req', `${code} return data.job_id;`);
      expect(run(Webhook, { env: { PDFRELAY_WEBHOOK_SECRET: secret } }, body, { headers })).toBe(`job_${index}`);

      await button(page, 'Reveal the Standard Webhooks form').click();
      const standard = await page.locator('.secret code', { hasText: 'whsec_' }).innerText();
      expect(new Webhook(standard).verify(body, headers as any)).toMatchObject({ event: 'job.completed' });
    }
  });

  it('gives code for each secret, named, when an endpoint has its own', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.call('POST', '/secret/rotate', { secret: 'our own secret, from before', overlap_seconds: 0 });
    const { id } = await customer.addEndpoint(receiver.url);
    const { secret } = await customer.call('POST', `/endpoints/${id}/secret/rotate`, { overlap_seconds: 0 });
    await customer.publish(job('job_1'));
    const [{ body, headers }] = await receiver.waitFor(1);
    const { page } = await customer.open(browser, SETTINGS);

    await button(page, 'Show the code for the account’s secret').waitFor();
    await button(page, `Show the code for the secret of ${receiver.url}`).click();
    const code = await page.getByRole('group', { name: 'the Standard Webhooks code' }).innerText();
    const run = new Function('Webhook', 'process', 'rawBody', 'req', `${code} return data.job_id;`);
    expect(run(Webhook, { env: { PDFRELAY_WEBHOOK_SECRET: secret } }, body, { headers })).toBe('job_1');
  });

  it('applies the event log’s filters from the address, and one that was typed and left', async () => {
    const customer = await TestAccount.create(server);
    await customer.deliver(job('job_1', { webhook_url: (await receiverThat(500)).url }), 'failed');
    const { page } = await signIn(
      browser,
      `${server.url}/events?account=${customer.id}&type=AttemptFailed&range=1h`,
      server.adminKey,
    );
    await seesRows(page, 6, 'Events');
    await page.getByRole('searchbox', { name: 'About, such as' }).fill('dlv_none');
    await page.keyboard.press('Tab');
    await sees(page, 'No event matches');
    await page.goto(`${server.url}/events?account=${customer.id}&until=2020-01-01T00:00:00Z`);
    await sees(page, 'No event matches');
  });
});

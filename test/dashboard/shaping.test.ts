import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { startServer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, sees, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium'))('the endpoint form', () => {
  let server: Server;
  let browser: Browser;
  beforeAll(async () => {
    // No dispatch role: nothing is sent to these URLs.
    [server, browser] = await Promise.all([startServer({ env: { ROLES: 'api' } }), launchBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('builds a filter and a template, previews them as one types, and opens them again', async () => {
    const customer = await TestAccount.create(server);
    await customer.publish(...[3, 250].map((pages) => ({ data: { job_id: `job_${pages}`, pages, team: 'tax' } })));
    const { page } = await customer.open(browser, '/settings/webhooks');
    const preview = page.getByRole('region', { name: 'Preview' });
    await button(page, 'Add endpoint').click();
    await page.getByLabel('Endpoint URL').fill('http://127.0.0.1:4001/hook');
    expect(await preview.count()).toBe(0);

    await page.getByText('More options').click();
    await page.getByText('Filter', { exact: true }).click();
    await button(page, 'Add condition').click();
    // One is in the catalogue alone, and the other only in the messages.
    for (const field of ['data.total_items', 'data.team']) {
      await page.locator(`datalist option[value="${field}"]`).waitFor({ state: 'attached' });
    }
    await page.getByLabel('Condition 1 field').fill('pages');
    await page.getByLabel('Condition 1 test').selectOption('is more than');
    await page.getByLabel('Condition 1 value').fill('100');
    await sees(preview, 'such as data.pages');
    await page.getByLabel('Condition 1 field').fill('data.pages');
    await sees(preview, 'Of your last 2 messages, 1 would be sent.');
    await page.getByText('Kind and format').click();
    await page.getByLabel('Template').fill('{"text": "{{data.job_id}} is ready"}');
    await sees(preview, 'job_250 is ready');
    expect(await accessibilityFaults(page)).toEqual([]);
    await confirm(page, 'Add endpoint');
    const saved = { filter: { 'data.pages': { $gt: 100 } }, template: { text: '{{data.job_id}} is ready' } };
    expect((await customer.call('GET', '/endpoints')).data).toMatchObject([saved]);

    await button(page, 'Edit').click();
    expect(await page.getByLabel('Condition 1 value').inputValue()).toBe('100');
    await button(page, 'Remove condition 1').click();
    await confirm(page, 'Save changes');
    expect((await customer.call('GET', '/endpoints')).data).toMatchObject([{ ...saved, filter: null }]);
  });

  it('takes the kind and region from a pasted URL, and asks for the secret again only after a move', async () => {
    const customer = await TestAccount.create(server);
    const { page } = await customer.open(browser, '/settings/webhooks');
    await button(page, 'Add endpoint').click();
    await page.getByLabel('Endpoint URL').fill('https://sqs.eu-west-1.amazonaws.com/000000000000/jobs');
    await sees(page, 'This endpoint sends to Amazon SQS.');
    expect(await page.getByLabel('Region').inputValue()).toBe('eu-west-1');
    await sees(page, 'Of 3 examples, 3 would be sent.');

    await page.getByLabel('Endpoint URL').fill('http://127.0.0.1:4001/000000000000/jobs');
    await page.getByLabel('Kind', { exact: true }).selectOption('Amazon SQS');
    await page.getByLabel('Region').fill('us-east-1');
    await page.getByLabel('Access key ID').fill('DUMMYKEYID');
    await page.getByLabel('Secret access key').fill('dummy-secret-key');
    await confirm(page, 'Add endpoint');

    await button(page, 'Edit').click();
    await page.getByLabel('Description').fill('Jobs');
    await confirm(page, 'Save changes');
    await button(page, 'Edit').click();
    await page.getByLabel('Endpoint URL').fill('http://127.0.0.1:4002/000000000000/jobs');
    await page.getByLabel('Secret access key').fill('dummy-secret-key');
    await confirm(page, 'Save changes');
    expect((await customer.call('GET', '/endpoints')).data).toMatchObject([
      { url: expect.stringContaining(':4002'), type: 'sqs', aws: { region: 'us-east-1', access_key_id: 'DUMMYKEYID' } },
    ]);
  });
});

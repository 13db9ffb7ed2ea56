import { describe, expect, it } from 'vitest';
import { newCustomer, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, confirm, navigate, sees, signIn } from './scene.js';

describe.skipIf(lacks('chromium'))('event types in the dashboard', () => {
  it('shows a customer a new type, sends its sample, offers it for an endpoint, and marks a misfit', async () => {
    const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    const customer = await newCustomer(server);
    const signer = { type: 'object', properties: { email: { type: 'string', description: 'Where we asked <them>.' } } };
    await server.put('/v1/event-types/document.signed', {
      description: 'Everyone has signed a document.',
      schema: {
        required: ['document_id'],
        properties: { document_id: { type: 'string' }, signers: { type: 'array', items: signer } },
      },
      example: { document_id: 'doc_1', signers: [{ email: 'ann@example.com' }] },
    });
    await server.put('/v1/event-types/document.stamped', { description: 'Use `document.signed`.', deprecated: true });
    const { key } = (await server.post('/v1/api-keys', { role: 'account', account_id: customer.id })).body;
    const { page, complaints } = await signIn(browser, server.url, key);

    await navigate(page, 'Event types');
    await sees(page.getByRole('row', { name: 'document.stamped' }), 'Deprecated');
    await page.getByRole('link', { name: 'document.signed' }).click();
    await sees(page.getByRole('row', { name: 'signers[].email' }), 'Where we asked <them>.');
    await button(page, 'Send a sample').click();
    await sees(page, 'Test delivered');
    expect(await accessibilityFaults(page)).toEqual([]);

    await navigate(page, 'Settings');
    await button(page, 'Edit').click();
    await page.getByRole('checkbox', { name: /^document\.signed/ }).check();
    await confirm(page, 'Save changes');
    await server.post('/v1/messages', {
      event: 'document.signed',
      account_id: customer.id,
      id: '1',
      data: { document_id: 7 },
    });
    expect(await customer.received()).toMatchObject([{ data: { document_id: 'doc_1' } }, { data: { document_id: 7 } }]);

    await navigate(page, 'Messages');
    await page.getByLabel('Event type').selectOption('document.signed');
    await sees(page, 'Unexpected data');
    await page.getByRole('row', { name: 'Unexpected data' }).getByRole('link').click();
    await sees(page, 'data.document_id must be string.');

    await page.goto(`${server.url}/docs`);
    await sees(page, 'Everyone has signed a document.');
    expect(complaints).toEqual([]);
  });
});

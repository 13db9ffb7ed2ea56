import type { Browser, Locator, Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { Cipher } from '#platform';
import { createTopic, startServer, TEST_ENV, waitFor, type Server, type Topic } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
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

const tile = (page: Page, name: string): Locator => page.locator('.figure', { hasText: name }).locator('.figure-value');

describe.skipIf(lacks('chromium') || lacks('kafka') || lacks('postgres'))('on call in the dashboard', () => {
  let topic: Topic;
  let server: Server;
  let browser: Browser;
  let support: string;
  beforeAll(async () => {
    topic = await createTopic();
    [server, browser] = await Promise.all([startServer({ env: topic.env }), launchBrowser()]);
    support = (await server.post('/v1/api-keys', { role: 'support' })).body.key;
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  /** Publishes jobs whose time cannot be read, and gives their rejected records. */
  async function reject(account: TestAccount, ...jobs: string[]): Promise<any[]> {
    const bad = { event: 'job.completed', account_id: account.id, timestamp: 'last Tuesday' };
    await topic.produceRecords(
      jobs.map((id) => ({ key: `key of ${id}`, headers: { trace: 'abc' }, value: JSON.stringify(job(id, bad)) })),
    );
    return waitFor(async () => {
      const records = await server.list(`/v1/rejected-messages?account_id=${account.id}&raw=false`);
      return jobs.every((id) => records.some(({ job_id }) => job_id === id)) && records;
    });
  }

  it('the home page names who is failing, leads to their accounts, and retries one origin across them', async () => {
    const [shared, other] = [await receiverThat(DOWN), await receiverThat({ ...DOWN, status: 429 })];
    const [first, second] = [
      await TestAccount.create(server, 'Northwind'),
      await TestAccount.create(server, 'Contoso'),
    ];
    await first.addEndpoint(shared.url);
    for (const id of ['job_1', 'job_2']) await first.deliver(job(id), 'retrying');
    await second.deliver(job('job_3', { webhook_url: shared.url }), 'retrying');
    await second.deliver(job('job_4', { webhook_url: other.url }), 'retrying');
    await waitFor(async () => (await server.list('/v1/failing-destinations')).length === 3);
    const { page, complaints } = await signIn(browser, `${server.url}/`, server.adminKey);

    await sees(tile(page, 'Failing now'), /^3$/);
    await sees(tile(page, 'Failed attempts'), '100%');
    await sees(page.getByRole('region', { name: 'Kafka' }), topic.name);
    const worst = rows(page, 'Failing origins').first();
    for (const text of [shared.origin, 'HTTP 503', 'Northwind', 'Contoso', /^3$/]) await sees(worst, text);
    const box = await worst.boundingBox();
    expect(box && box.y + box.height).toBeLessThan(500);

    await worst.getByRole('link', { name: shared.origin }).click();
    await seesRows(page, 2, 'Failing destinations');
    await rows(page, 'Failing destinations').first().getByRole('link', { name: first.id }).click();
    await sees(page, '2 waiting for a retry');

    shared.respond(200);
    await navigate(page, 'Status');
    await button(page, 'Retry across accounts').click();
    await sees(page, '4 webhooks will be sent');
    await page.getByLabel('Sent to').fill('not an origin');
    await sees(page, 'This is not a host name');
    expect(await button(page, 'Retry all').isDisabled()).toBe(true);
    await page.getByLabel('Sent to').fill(shared.url);
    await sees(page, '3 webhooks will be sent');
    await page.getByLabel('Last attempt failed with').selectOption('timeout');
    await sees(page, 'There is nothing to send');
    expect(await accessibilityFaults(page)).toEqual([]);
    await confirm(page, 'Cancel');
    expect(shared.requests).toHaveLength(3);

    await button(page, `Retry deliveries to ${shared.origin}`).click();
    await sees(page, '3 webhooks will be sent');
    await confirm(page, 'Retry all');
    await sees(tile(page, 'Failing now'), /^1$/);
    expect([shared.requests.length, other.requests.length]).toEqual([6, 1]);
    expect(complaints).toEqual([]);
  });

  it('a row’s retry sends that row’s deliveries alone, and an http origin is found without its scheme', async () => {
    const receiver = await receiverThat(({ path }) => ({ ...DOWN, status: path.endsWith('/locked') ? 401 : 500 }));
    for (const [path, jobs] of [
      ['/locked', ['job_1']],
      ['/broken', ['job_2', 'job_3']],
    ] as const) {
      const customer = await TestAccount.create(server);
      await customer.addEndpoint(receiver.url + path);
      for (const id of jobs) await customer.deliver(job(id), 'retrying');
    }
    const { page } = await signIn(browser, `${server.url}/failing`, server.adminKey);
    await search(page, 'Origin, host or URL', new URL(receiver.url).host);
    await seesRows(page, 2, 'Failing destinations');

    await navigate(page, 'Status');
    await button(
      rows(page, 'Failing origins').filter({ hasText: 'HTTP 401' }),
      `Retry deliveries to ${receiver.origin}`,
    ).click();
    await sees(page, '1 webhook will be sent');
    await confirm(page, 'Retry all');
    await sees(page, 'Sending 1 webhook.');
    expect((await receiver.waitFor(4))[3]?.json.data.job_id).toBe('job_1');
  });

  it('a stuck batch is counted on the home page, and completed with the counts so far', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.addEndpoint(receiver.url, { event_types: ['batch.completed'] });
    await customer.publish(
      ...['batch/stuck 1', 'batch_young'].map((batch_id) => ({ batch_size: 3, data: { job_id: 'job_1', batch_id } })),
    );
    await server.query("UPDATE batches SET created_at = now() - interval '2 hours' WHERE batch_id = 'batch/stuck 1'");
    const { page, complaints } = await signIn(browser, `${server.url}/status`, server.adminKey);

    await sees(tile(page, 'Stuck batches'), /^1$/);
    await page.getByRole('main').getByRole('link', { name: 'Stuck batches' }).click();
    await sees(rows(page, 'Batches'), '1 of 3');
    await seesRows(page, 1, 'Batches');
    await button(page, 'Complete batch/stuck 1').click();
    await customer.publish({ batch_size: 3, data: { job_id: 'job_2', batch_id: 'batch/stuck 1' } });
    await sees(page.getByRole('dialog'), /Completed2.*Missing1/);
    await confirm(page, 'Complete batch');

    await sees(page, 'No batch has been open for over 1 hour');
    expect((await receiver.waitFor(1))[0]?.json.data).toMatchObject({
      batch_id: 'batch/stuck 1',
      status: 'incomplete',
      missing_items: 1,
    });
    await page.getByLabel('Age').selectOption('any');
    await sees(rows(page, 'Batches'), 'batch_young');
    expect(complaints).toEqual([]);
  });

  it('a framed record, and a binary CloudEvent, are corrected with every field in the editor', async () => {
    const customer = await TestAccount.create(server);
    const message = {
      event: 'job.completed',
      account_id: customer.id,
      timestamp: 'last Tuesday',
      ...job('job_framed'),
    };
    const attributes = {
      specversion: '1.0',
      id: customer.id,
      source: 'test',
      type: 'job.completed',
      accountid: customer.id,
      time: 'last Monday',
    };
    await topic.produceRecords([
      { value: Buffer.concat([Buffer.from([0, 0, 0, 0, 7]), Buffer.from(JSON.stringify(message))]) },
      {
        headers: Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value])),
        value: JSON.stringify({ job_id: 'job_binary' }),
      },
    ]);
    await topic.consumed();
    const records = await server.list(`/v1/rejected-messages?account_id=${customer.id}&raw=false`);
    expect(records).toHaveLength(2);
    const { page } = await signIn(browser, `${server.url}/status`, server.adminKey);

    for (const { id } of records) {
      await page.goto(`${server.url}/rejected/${id}`);
      await button(page, 'Correct and redrive').click();
      const editor = page.getByRole('textbox', { name: 'Message' });
      await editor.fill((await editor.inputValue()).replace(/last \w+day/, new Date().toISOString()));
      await confirm(page, 'Redrive');
      await sees(page, 'This record was taken in after all');
    }
  });

  it('a rejected record’s bytes are fetched only by a click, and it is corrected in the editor and sent', async () => {
    const [customer, receiver] = [await TestAccount.create(server), await receiverThat(200)];
    await customer.addEndpoint(receiver.url);
    const [record] = await reject(customer, 'job_bad');
    const { page, complaints, requests } = await signIn(browser, `${server.url}/find?q=job_bad`, server.adminKey);
    const dialog = page.getByRole('dialog');
    const readsOfBytes = (): URL[] =>
      requests.filter(
        ({ pathname, searchParams }) =>
          /^\/v1\/rejected-messages(\/rej_\w+)?$/.test(pathname) && searchParams.get('raw') !== 'false',
      );
    const readEvents = (): Promise<any[]> =>
      server.list(`/v1/audit/events?type=RawBytesRead&account_id=${customer.id}`);

    await sees(rows(page, 'Rejected messages'), 'job_bad');
    await navigate(page, 'Status');
    await sees(tile(page, 'Rejected, open'), /^1$/);
    await page.getByRole('link', { name: 'Rejected, open' }).click();
    await rows(page, 'Rejected messages').click();
    await button(page, 'Redrive as it is').click();
    await button(dialog, 'Redrive').click();
    await sees(dialog, 'It was rejected again, and stays open');
    await confirm(page, 'Cancel');
    expect([readsOfBytes(), await readEvents()]).toEqual([[], []]);

    await button(page, 'Show the record').click();
    for (const text of ['last Tuesday', 'key of job_bad', 'trace: abc']) await sees(page, text);
    expect(await readEvents()).toMatchObject([{ data: { message_ids: [record.id] } }]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, 'Correct and redrive').click();
    const editor = dialog.getByLabel('Message');
    const corrected = (await editor.inputValue()).replace('last Tuesday', '2026-01-06T10:00:00Z');
    for (const [text, problem] of [
      [corrected.slice(0, -1), 'This is not valid JSON'],
      [corrected.replace('"job_id"', '"pages": 1e999, "job_id"'), /Rejected again.*pages/],
    ] as const) {
      await editor.fill(text);
      await button(dialog, 'Redrive').click();
      await sees(dialog.getByRole('alert'), problem);
    }
    expect(await accessibilityFaults(page)).toEqual([]);
    await editor.fill(`${corrected}\n\n`);
    await confirm(page, 'Redrive');

    await sees(page, 'This record was taken in after all');
    expect((await receiver.waitFor(1))[0]?.json).toMatchObject({ timestamp: '2026-01-06T10:00:00Z' });
    expect(readsOfBytes()).toHaveLength(2);
    await page.getByRole('link', { name: 'History' }).click();
    await sees(rows(page, 'Events').filter({ hasText: 'RecordRedriven' }), 'Taken in again as a message');
    expect(complaints).toEqual([]);
  });

  it('rejected records are counted, then redriven or dismissed within the filters, but not one that came after the count', async () => {
    const [customer, bystander] = [await TestAccount.create(server), await TestAccount.create(server)];
    const receiver = await receiverThat(200);
    await reject(customer, 'job_a', 'job_b', 'job_valid');
    await reject(bystander, 'job_other');
    const { page, complaints } = await signIn(browser, `${server.url}/rejected`, server.adminKey);
    await search(page, 'Account ID', customer.id);
    await search(page, 'Topic', topic.name);
    await seesRows(page, 3, 'Rejected messages');

    await button(page, 'Redrive all').click();
    await sees(page, '3 records match, and none is valid as it is');
    expect(await button(page.getByRole('dialog'), 'Redrive all').isDisabled()).toBe(true);
    await confirm(page, 'Cancel');

    // Stands for a record that an earlier version rejected and this one takes.
    const valid = job('job_valid', { event: 'job.completed', account_id: customer.id, webhook_url: receiver.url });
    const sealed = new Cipher([Buffer.from(TEST_ENV.ENCRYPTION_KEY, 'base64')]).seal(JSON.stringify(valid));
    await server.query("UPDATE rejected_messages SET raw = $1 WHERE job_id = 'job_valid'", [sealed]);
    await button(page, 'Redrive all').click();
    await sees(page, '1 of 3 records will be taken in');
    await button(page.getByRole('dialog'), 'Redrive all').click();
    await sees(page, 'Redrove 1 of 3 records');
    await confirm(page, 'Done');
    expect((await receiver.waitFor(1))[0]?.json.data.job_id).toBe('job_valid');

    await button(page, 'Dismiss all').click();
    await sees(page, '2 records will be dismissed');
    await reject(customer, 'job_late');
    await confirm(page, 'Dismiss all');
    await sees(page, 'Dismissed 2 records.');
    await seesRows(page, 1, 'Rejected messages');

    await rows(page, 'Rejected messages').filter({ hasText: 'job_late' }).click();
    await button(page, 'Dismiss').click();
    await confirm(page, 'Dismiss record');
    await page.getByRole('main').getByRole('link', { name: 'Rejected messages' }).click();
    await button(page, 'Dismissed').click();
    await seesRows(page, 3, 'Rejected messages');
    expect(await server.list('/v1/rejected-messages?status=open&raw=false')).toMatchObject([{ job_id: 'job_other' }]);
    expect(complaints).toEqual([]);
  });

  it('support sees a rejected record and an open batch, and is offered nothing that only an admin may do', async () => {
    const customer = await TestAccount.create(server);
    const [record] = await reject(customer, 'job_seen');
    await customer.publish({ batch_size: 2, data: { job_id: 'job_1', batch_id: 'batch_seen' } });
    const { page, complaints } = await signIn(browser, `${server.url}/rejected/${record.id}`, support);

    await sees(page, 'Only an admin key can read the record itself');
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
    await page.goto(`${server.url}/batches?age=any`);
    await sees(rows(page, 'Batches'), 'batch_seen');
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
    expect(complaints).toEqual([]);
  });
});

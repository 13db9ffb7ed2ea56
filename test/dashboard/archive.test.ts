import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { CreateBucketCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { archiveAll, newArchive } from '../archive/scene.js';
import { startServer, type Server } from '../harness/index.js';
import { startMinio } from '../harness/minio.js';
import { lacks } from '../harness/needs.js';
import { accessibilityFaults, launchBrowser } from './browser.js';
import { button, job, navigate, receiverThat, rows, search, sees, signIn, TestAccount } from './scene.js';

describe.skipIf(lacks('chromium') || lacks('postgres'))('archived history in the dashboard', () => {
  let server: Server;
  let browser: Browser;
  let customer: TestAccount;
  let skipped: any;
  let delivery: any;
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer({ env: newArchive().env }), launchBrowser()]);
    customer = await TestAccount.create(server);
    [skipped] = await customer.publish(job('job_skipped'));
    delivery = await customer.deliver(job('job_sent', { webhook_url: (await receiverThat(200)).url }), 'succeeded');
    await archiveAll(server);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  it('a customer is told how far back the lists go, and what became of an old delivery', async () => {
    const { archived_before } = (await server.get('/v1/archive')).body;
    const { page } = await customer.open(browser, '/messages');
    await sees(page, 'Older messages are archived');
    await navigate(page, 'Deliveries');
    const note = page.getByText('Older deliveries are archived');
    expect(await note.locator('time').getAttribute('datetime')).toBe(archived_before);
    await sees(page, 'No recent deliveries');
    await button(page, 'Failed').click();
    await sees(page, 'They still count on the Overview');
    await button(page, 'All').click();
    await search(page, 'Search by job or batch ID', 'job_sent');
    await sees(rows(page, 'Archived'), delivery.id);

    await search(page, 'Search by job or batch ID', delivery.id);
    await sees(page, 'This delivery has been archived');
    await sees(rows(page, 'Archived'), /Succeeded.*This delivery/);
    expect(await page.getByRole('alert').or(page.getByText('See its history')).count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('staff see how far the archive reaches, and are led from an archived delivery or message to its history', async () => {
    const auditor = (await server.post('/v1/api-keys', { role: 'auditor' })).body.key;
    const { page } = await signIn(browser, `${server.url}/`, auditor);
    await sees(page.getByRole('region', { name: 'History' }), /\d+ events, up to/);

    for (const path of [`/deliveries/${delivery.id}`, `/messages/${delivery.message_id}`]) {
      await page.goto(server.url + customer.path + path);
      await page.getByRole('link', { name: 'See its history' }).click();
      await sees(page, 'After event 2 of 2');
    }
    await page.goto(`${server.url}/find?q=job_sent`);
    await sees(rows(page, 'Archived'), delivery.id);
    expect(await page.getByText('has not published it').count()).toBe(0);
    await page.goto(`${server.url}/find?q=${skipped.id}`);
    await page.getByRole('link', { name: 'See its history' }).click();
    await sees(rows(page, 'Events'), 'MessageSkipped');
  });

  it('staff download the receipt of an archived delivery', async () => {
    const { page } = await signIn(browser, `${server.url}${customer.path}/deliveries/${delivery.id}`, server.adminKey);
    await sees(page, 'This delivery has been archived');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download receipt').click()]);
    expect(await page.getByLabel('Cosigned by witnesses').count()).toBe(0);
    const { events } = JSON.parse(await readFile(await download.path(), 'utf8'));
    expect(events.map(({ leaf }: any) => JSON.parse(leaf).stream)).toEqual([delivery.id, delivery.id]);
  });

  it.skipIf(lacks('minio'))('staff are told which segment in S3 was altered, wherever they meet it', async () => {
    const minio = await startMinio();
    await minio.client.send(new CreateBucketCommand({ Bucket: 'history' }));
    const env = { ...minio.env, AWS_ENDPOINT_URL: minio.origin, ARCHIVE_URL: 's3://history', ARCHIVE_AFTER: '365d' };
    const other = await startServer({ env });
    const owner = await TestAccount.create(other);
    const { id } = await owner.deliver(job('job_1', { webhook_url: (await receiverThat(200)).url }), 'succeeded');
    await archiveAll(other);
    await minio.client.send(
      new PutObjectCommand({ Bucket: 'history', Key: '000000000000001.jsonl.gz', Body: 'other' }),
    );

    const { page } = await signIn(browser, `${other.url}/history/${id}`, other.adminKey);
    const cause = /000000000000001.jsonl.gz, of events 1 to \d+, was altered/;
    await sees(page, cause);
    for (const path of ['/events', '/find?q=job_1', '/status']) {
      await page.goto(other.url + path);
      await sees(page, cause);
      expect(await page.getByText('has not published it').count()).toBe(0);
    }
    await sees(page, 'Part of the archive is damaged');
  });
});

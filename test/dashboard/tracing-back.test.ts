import { expect, it } from 'vitest';
import { createTopic, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startCollector } from '../tracing/collector.js';
import { launchBrowser } from './browser.js';
import { job, receiverThat, sees, signIn, TestAccount } from './scene.js';

const TRACE_ID = '5f0c1a9e7b3d4c2a8e6f1b0d9c7a3e21';

it.skipIf(lacks('chromium', 'kafka'))(
  'the dashboard leads staff from a delivery to its trace and Kafka record',
  async () => {
    const [collector, topic, browser] = await Promise.all([startCollector(), createTopic(), launchBrowser()]);
    const server = await startServer({ env: { ...collector.env, ...topic.env } });
    const customer = await TestAccount.create(server);
    await customer.addEndpoint((await receiverThat(200)).url);
    const value = JSON.stringify(job('job_kafka', { event: 'job.completed', account_id: customer.id }));
    await topic.produceRecords([{ value, headers: { traceparent: `00-${TRACE_ID}-1a2b3c4d5e6f7a8b-01` } }]);
    const delivery = await waitFor(async () => (await customer.call('GET', '/deliveries')).data[0]);
    const [overHttp] = await customer.publish(job('job_http'));

    const own = await customer.open(browser, `/messages/${delivery.message_id}`);
    await sees(own.page, 'job_kafka');
    expect(await own.page.getByText('Kafka record').count()).toBe(0);

    const address = `${server.url}/accounts/${customer.id}`;
    const { page, complaints } = await signIn(browser, `${address}/deliveries/${delivery.id}`, server.adminKey);
    await sees(page, TRACE_ID);
    await page.getByRole('link', { name: delivery.message_id }).click();
    await sees(page, new RegExp(`Topic ${topic.name}, partition \\d+, offset 0`));

    await page.goto(`${address}/messages/${overHttp.id}`);
    await sees(page, 'job_http');
    expect(await page.getByText('Kafka record').count()).toBe(0);
    expect(complaints).toEqual([]);
  },
);

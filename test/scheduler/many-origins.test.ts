import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { REPOSITORY } from '../harness/cli.js';
import { Api, Child, run, scrape, type Server, startServer, temporaryFolder, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, Customer, lastingReceiver } from '../sending/customer.js';

/** One listener on loopback, and so many origins that lead to it. Every name under `localhost` is loopback. */
const originsAt = (port: number, count: number) =>
  Array.from({ length: count }, (_, i) => `http://h${i}.localhost:${port}/`);

const publishTo = async (customer: Customer, urls: string[]) =>
  bodyOf(
    await customer.api.post(
      '/v1/messages',
      urls.map((url) => customer.message(url)),
    ),
  );

it("an account's endpoint is served at once beside 600 of its per-request origins that hang", async () => {
  const server = await startServer({ env: { REQUEST_TIMEOUT: '1h' } });
  const [hanging, healthy] = [await lastingReceiver('hang'), await lastingReceiver()];
  const customer = new Customer(server);
  await customer.addEndpoint(healthy.url);

  for (let round = 0; round < 2; round++) await publishTo(customer, originsAt(hanging.port, 600));
  await hanging.waitFor(200);
  await customer.publishMany(40);

  expect(await healthy.waitFor(40)).toHaveLength(40);
  await server.stop('SIGKILL');
});

describe.skipIf(lacks('postgres', 'prlimit'))('a sending process that may open 1,024 files', () => {
  let api: Server;
  let sending: Child;
  let metrics: Api;
  beforeAll(async () => {
    api = await startServer({ env: { ROLES: 'api', RETRY_SCHEDULE: '1h' } });
    const command = [process.execPath, join(REPOSITORY, 'bin/pdfrelay-webhooks.js'), 'serve'];
    const options = { env: { ...api.env, ROLES: 'dispatch', PATH: process.env.PATH }, cwd: temporaryFolder('cwd') };
    sending = new Child('prlimit', ['--nofile=1024', ...command], options);
    metrics = new Api((await sending.waitForOutput(/"url":"([^"]+)".*"listening"/))[1]);
  });

  it('reaches 1,500 receivers that keep their connections, with no failed attempt', async () => {
    const receiver = await lastingReceiver({ status: 200, headers: { 'keep-alive': 'timeout=60' } });
    const urls = originsAt(receiver.port, 1500);
    for (let i = 0; i < urls.length; i += 500) await publishTo(new Customer(api), urls.slice(i, i + 500));

    await receiver.waitFor(1500);
    await expect.poll(() => receiver.openConnections, { timeout: 15_000 }).toBeLessThanOrEqual(256);
    expect((await scrape(metrics))['host_failures_total{part="resources"}']).toBe(0);
    expect(sending.output).not.toContain('attempt failed');
  });

  it('lets a delivery wait while it can open none, and says so', async () => {
    const [customer, receiver] = [new Customer(api), await lastingReceiver()];
    const limitTo = (files: number) => run('prlimit', [`--pid=${sending.pid}`, `--nofile=${files}:`]);
    await limitTo(3);
    const id = await customer.publish(receiver.url);
    await waitFor(async () => (await customer.delivery(id)).waiting_reason?.includes('run out of file descriptors'));
    await limitTo(1024);

    await customer.until(id, 'succeeded');
    expect(await customer.eventTypes(id)).toEqual(['DeliveryRequested', 'AttemptSucceeded']);
    expect(sending.output).toContain('the host is short of resources');
    expect((await scrape(metrics))['host_failures_total{part="resources"}']).toBeGreaterThan(0);
  });
});

import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import { createCertificates } from '../harness/certificates.js';
import { onCleanUp, type Server, scrape, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { refusingUrl } from '../harness/receiver.js';
import { bodyOf, type Customer, lastingReceiver } from '../sending/customer.js';
import { startProvider } from './provider.js';
import { customerWith, firstAttempt } from './scene.js';
import { startTinyproxy, type Tinyproxy } from './tinyproxy.js';

const LOGIN = 'BasicAuth relay hunter2';
const WARNING = /is set, but webhooks do not use it/;
const authorityOf = (url: string) => new URL(url).host;

describe.skipIf(lacks('tinyproxy', 'openssl'))('with EGRESS_PROXY', () => {
  let proxy: Tinyproxy;
  let server: Server;
  beforeAll(async () => {
    proxy = await startTinyproxy(LOGIN);
    const env = { EGRESS_PROXY: proxy.url.replace('//', '//relay:hunter2@'), HTTPS_PROXY: proxy.url };
    server = await startServer({ env: { ...env, RETRY_SCHEDULE: '1h', LOG_LEVEL: 'trace' } });
  });
  beforeEach(async () => void (await proxy.start(LOGIN)));

  const heldBecause = (customer: Customer, id: string, words: string) =>
    waitFor(async () => {
      const delivery = await customer.delivery(id);
      return delivery.waiting_reason?.includes(words) && delivery;
    });

  it('webhooks, tests and token requests go through it, to the address that was checked', async () => {
    const made = createCertificates();
    onCleanUp(made.remove);
    const { cert, key } = made.good;
    const provider = await startProvider();
    const client = provider.newClient();
    const secure = await lastingReceiver(client.check, { tls: { cert, key, ca: made.ca.cert, requestCert: true } });
    const [plain, tested] = [await lastingReceiver(), await lastingReceiver()];
    const tls = { client_certificate: cert, client_key: key, ca: made.ca.cert };
    const { customer } = await customerWith(server, `https://localhost:${secure.port}/`, { tls, auth: client.auth });

    expect(await firstAttempt(customer)).toMatchObject({ status_code: 200 });
    await customer.until(await customer.publish(plain.url), 'succeeded');
    const { delivery_id } = bodyOf(await server.post(`${await customer.addEndpoint(tested.url)}/test`, {}));
    await customer.until(delivery_id, 'succeeded');

    // A slow first try lets the other address of localhost be tried too.
    const tunnels = () => proxy.tunnels.filter((authority) => !authority.startsWith('[::1]'));
    await expect.poll(tunnels).toEqual([provider, secure, plain, tested].map(({ port }) => `127.0.0.1:${port}`));
    expect(plain.requests[0].headers).not.toHaveProperty('proxy-authorization');
  });

  it("a host that it cannot reach or does not allow is the receiver's failure", async () => {
    const [url, forbidden, allowed] = [await refusingUrl(), await lastingReceiver(), await lastingReceiver()];
    await proxy.start(LOGIN, `ConnectPort ${new URL(url).port}`, `ConnectPort ${allowed.port}`);
    const attemptAt = async (url: string) => firstAttempt((await customerWith(server, url)).customer);

    expect(await attemptAt(allowed.url)).toMatchObject({ status_code: 200 });
    expect(await attemptAt(url)).toMatchObject({ error: 'connection_refused', status_code: null });
    expect(await attemptAt(forbidden.url)).toMatchObject({ error: 'blocked_address', status_code: null });
    expect((await scrape(server)).egress_proxy_failures_total).toBe(0);
  });

  it('deliveries wait while it is down, rejects our credentials or allows nothing, at no cost to them or their endpoints', async () => {
    const client = (await startProvider()).newClient();
    const receiver = await lastingReceiver();
    const waiting: { customer: Customer; id: string }[] = [];
    await proxy.stop();
    for (const fields of [{}, { auth: client.auth }, { ordered: true }]) {
      const { customer } = await customerWith(server, receiver.url, fields);
      waiting.push({ customer, id: await customer.publish() });
    }
    const inLine = waiting[2].customer;
    const behind = await inLine.publish();
    const allHeld = async (words: string) => {
      for (const { customer, id } of waiting) {
        expect(await heldBecause(customer, id, words)).toMatchObject({ status: 'pending', attempts: [] });
      }
      expect(server.logs).toContainEqual(
        expect.objectContaining({ msg: 'the egress proxy fails', cause: expect.stringContaining(words) }),
      );
    };

    await allHeld('cannot be reached (ECONNREFUSED)');
    await proxy.start('BasicAuth relay changed');
    await allHeld('rejects our credentials');
    await proxy.start(LOGIN, 'ConnectPort 1');
    await allHeld('answers 403 for every destination');
    expect(receiver.requests).toEqual([]);
    expect((await scrape(server)).egress_proxy_failures_total).toBeGreaterThanOrEqual(6);

    await proxy.start(LOGIN);
    for (const { customer, id } of [...waiting, { customer: inLine, id: behind }]) {
      await customer.until(id, 'succeeded');
      expect(await customer.eventTypes(id)).toEqual(['DeliveryRequested', 'AttemptSucceeded']);
    }
    const arrived = receiver.requests.map(({ headers }) => headers['webhook-id']);
    expect(arrived.indexOf(behind)).toBeGreaterThan(arrived.indexOf(waiting[2].id));
  });

  it('a request that it cuts off by dying is abandoned, and made again without waiting for the schedule', async () => {
    const receiver = await lastingReceiver(['hang', 200]);
    const { customer } = await customerWith(server, receiver.url);
    const id = await customer.publish();
    await receiver.waitFor(1);

    await proxy.stop();
    await heldBecause(customer, id, 'egress proxy');
    await proxy.start(LOGIN);

    await customer.until(id, 'succeeded');
    expect(await customer.eventTypes(id)).toEqual(['DeliveryRequested', 'AttemptAbandoned', 'AttemptSucceeded']);
    expect((await customer.history(id))[1].data.interrupted).toBe(true);
  });

  it('its password is never logged, and HTTPS_PROXY gets no warning', () => {
    expect(server.process.output).not.toMatch(/hunter2|cmVsYXk6aHVudGVyMg/);
    expect(server.process.output).not.toMatch(WARNING);
  });
});

describe.skipIf(lacks('tinyproxy'))('other settings', () => {
  it('EGRESS_PROXY_RESOLVES hands the proxy the name, of a receiver and of ALERT_WEBHOOK_URL', async () => {
    const proxy = await startTinyproxy();
    const [receiver, alerts] = [await lastingReceiver(500), await lastingReceiver()];
    const [url, alertUrl] = [receiver, alerts].map(({ port }) => `http://localhost:${port}/`);
    const alerting = {
      ALERT_WEBHOOK_URL: alertUrl,
      ALERT_WEBHOOK_SECRET: 'the secret of the alerts',
      RETRY_SCHEDULE: '10ms',
    };
    const server = await startServer({ env: { EGRESS_PROXY: proxy.url, EGRESS_PROXY_RESOLVES: 'true', ...alerting } });

    await firstAttempt((await customerWith(server, url)).customer);
    await alerts.waitFor(1);

    await expect.poll(() => [...new Set(proxy.tunnels)]).toEqual([url, alertUrl].map(authorityOf));
  });

  it('HTTPS_PROXY alone gets a warning, and is not used', async () => {
    const proxy = await startTinyproxy();
    const server = await startServer({ env: { HTTPS_PROXY: proxy.url.replace('//', '//relay:hunter2@') } });
    const { customer } = await customerWith(server, (await lastingReceiver()).url);

    expect(await firstAttempt(customer)).toMatchObject({ status_code: 200 });
    expect(proxy.tunnels).toEqual([]);
    expect(server.logs.filter(({ msg }) => WARNING.test(msg))).toMatchObject([
      { msg: expect.stringMatching(/^HTTPS_PROXY.*EGRESS_PROXY/) },
    ]);
    expect(server.process.output).not.toContain('hunter2');
  });

  it.each([
    [{ EGRESS_PROXY: 'socks5://relay:hunter2@127.0.0.1:1080' }, 'EGRESS_PROXY must be an http or https URL'],
    [{ EGRESS_PROXY: 'http://relay:1#hunter2@127.0.0.1:3128' }, 'in the password, write'],
    [{ EGRESS_PROXY_RESOLVES: 'true' }, 'EGRESS_PROXY is required with EGRESS_PROXY_RESOLVES'],
  ])('%j is refused', (env, words) => {
    const load = () => loadSettings({ DATABASE_URL: 'postgres://unused', ...env }, { databaseOnly: true });
    expect(load).toThrow(words);
    expect(load).not.toThrow('hunter2');
  });
});

import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { ADMIN_KEY, Child, startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver, Script } from '../harness/receiver.js';
import { attemptsAt, bodyOf, Customer, lastingReceiver } from './customer.js';

const PATH = '/v1/deliveries/retry';
let server: Server;

async function count(filter: object): Promise<number> {
  return bodyOf(await server.post(PATH, { ...filter, dry_run: true })).count;
}

/** A new account whose one delivery to this receiver has failed. */
async function failedAt(receiver: Receiver, kind: 'endpoint' | 'webhook_url') {
  const customer = new Customer(server);
  const endpoint = kind === 'endpoint' ? await customer.addEndpoint(receiver.url) : '';
  const id = await customer.publish(kind === 'endpoint' ? undefined : receiver.url);
  await customer.until(id, 'failed');
  return { customer, endpoint, id };
}

describe.skipIf(lacks('postgres'))('the retry across accounts', () => {
  beforeAll(async () => {
    server = await startServer({ env: { RETRY_SCHEDULE: '1ms' } });
  });

  test('takes the deliveries of every account that match, once each, and a dry run only counts', async () => {
    const since = new Date();
    const [shared, other] = [await lastingReceiver(503), await lastingReceiver(503)];
    const matching = [await failedAt(shared, 'endpoint'), await failedAt(shared, 'webhook_url')];
    const elsewhere = await failedAt(other, 'webhook_url');
    shared.respond({ raw: 'this is no HTTP\r\n\r\n' });
    const otherCause = await failedAt(shared, 'webhook_url');
    shared.respond(200);
    const { origin } = shared;

    expect(await count({ since })).toBe(4);
    expect(await count({ until: since })).toBe(0);
    expect(await count({ origin })).toBe(3);
    expect(await count({ origin: ` ${origin.toUpperCase()}/ ` })).toBe(3);
    expect(await count({ error: 'http_status' })).toBe(3);
    expect(await count({ origin, destination: 'endpoint' })).toBe(1);
    expect(await count({ endpoint_id: matching[0].endpoint.split('/').at(-1) })).toBe(1);
    expect(await count({ event: 'job.failed' })).toBe(0);
    expect(await server.query(`SELECT FROM events WHERE type = 'RetryRequested'`)).toEqual([]);

    expect(await server.post(PATH, { origin, error: 'http_status' })).toMatchObject({
      status: 202,
      body: { count: 2 },
    });
    for (const { customer, id } of matching) {
      await customer.until(id, 'succeeded');
      expect(attemptsAt(shared, id)).toHaveLength(3);
      const asked = (await customer.history(id)).find(({ type }) => type === 'RetryRequested');
      expect(asked.actor).toMatch(/^key_/);
    }
    for (const { customer, id } of [elsewhere, otherCause]) {
      expect(await customer.eventTypes(id)).not.toContain('RetryRequested');
    }
    expect(await count({ origin, status: 'succeeded' })).toBe(2);
  });

  test('reaches matches behind more than one chunk of others, and those that wait for a retry', async () => {
    const later: Script = { status: 503, headers: { 'retry-after': '3600' } };
    const [sought, crowd] = [await lastingReceiver(later), await lastingReceiver(later)];
    const customer = new Customer(server);
    const id = await customer.publish(sought.url);
    await new Customer(server).publishMany(600, crowd.url);
    await waitFor(async () => (await count({ status: 'retrying' })) === 601);
    sought.respond(200);
    expect(bodyOf(await server.post(PATH, { status: 'retrying', origin: sought.origin })).count).toBe(1);
    await customer.until(id, 'succeeded');
  });

  test('passes over disabled endpoints and closed accounts', async () => {
    const receiver = await lastingReceiver(500);
    const [disabled, closed] = [await failedAt(receiver, 'endpoint'), await failedAt(receiver, 'webhook_url')];
    expect(await count({ origin: receiver.origin })).toBe(2);
    bodyOf(await server.patch(disabled.endpoint, { enabled: false }));
    bodyOf(await server.delete(closed.customer.path));
    expect(await count({ origin: receiver.origin })).toBe(0);
    expect((await server.post(PATH, { endpoint_id: disabled.endpoint.split('/').at(-1) })).status).toBe(409);
  });

  test.skipIf(lacks('curl'))('works as the runbook has it', async () => {
    const SINCE = new Date().toISOString();
    const receiver = await lastingReceiver([500, 500, { status: 503, headers: { 'retry-after': '3600' } }, 200]);
    const { customer, id: failed } = await failedAt(receiver, 'endpoint');
    const retrying = await customer.publish();
    await customer.until(retrying, 'retrying');

    const runbook = readFileSync('docs/runbook.md', 'utf8');
    const [, script = ''] = /^## After an outage of our own\n[^]*?```sh\n([^]*?)```/m.exec(runbook) ?? [];
    const env = {
      PATH: process.env.PATH,
      PDFRELAY_URL: server.url,
      PDFRELAY_API_KEY: ADMIN_KEY,
      SINCE,
      ERROR: 'http_status',
    };
    expect((await new Child('sh', ['-ec', script], { env }).exited).stdout.match(/"count":\d+/g)).toEqual(
      Array(3).fill('"count":1'),
    );
    for (const id of [failed, retrying]) await customer.until(id, 'succeeded');
  });

  test.each([
    [{ origin: 'customer.example' }, 400, 'must be an origin'],
    [{ origin: 'https://customer.example/hook' }, 400, 'with no path'],
    [{ error: 'broken' }, 400, 'must be one of'],
    [{ since: '2025-02-01', until: '2025-01-01' }, 400, 'must not be before since'],
    [{ endpoint_id: `ep_${'0'.repeat(31)}1` }, 404, 'No account has an endpoint'],
  ])('refuses %j', async (filter, status, words) => {
    const reply = await server.post(PATH, { ...filter, dry_run: true });
    expect(reply.status).toBe(status);
    expect(JSON.stringify(reply.body)).toContain(words);
  });
});

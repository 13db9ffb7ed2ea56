import { beforeAll, describe, expect, test } from 'vitest';
import { newCustomer, runCli, startServer, waitFor, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver, Script } from '../harness/receiver.js';
import { bodyOf, lastingReceiver } from '../sending/customer.js';

const AFTER_MS = 3000;
let server: Server;
let second: Server;
let alerts: Receiver;

async function start(env: Record<string, string>): Promise<void> {
  alerts = await lastingReceiver();
  const alerting = { ALERT_WEBHOOK_URL: alerts.url, ALERT_WEBHOOK_SECRET: 'the-secret-of-the-alerts' };
  server = await startServer({ env: { ...alerting, ALERT_AFTER: `${AFTER_MS}ms`, ...env } });
}

/** Publishes, and waits until every delivery of the customer has had an attempt. */
async function attempt(customer: Customer, message: object): Promise<void> {
  bodyOf(await server.post('/v1/messages', message));
  await waitFor(async () => (await customer.deliveries()).every(({ attempt_count }) => attempt_count > 0));
}

/** Each alert once, however many attempts it took, in the order of their times. */
function toldAbout(accountId: string): any[] {
  const byDelivery = new Map(alerts.requests.map(({ headers, json }) => [headers['webhook-id'], json]));
  return [...byDelivery.values()]
    .filter(({ data }) => data.account_id === accountId)
    .sort((a, b) => a.data.occurred_at.localeCompare(b.data.occurred_at));
}

function told(customer: Customer, count: number): Promise<any[]> {
  return waitFor(() => toldAbout(customer.id).length >= count && toldAbout(customer.id));
}

/** A destination that begins to fail now gets its alert. By then any that was due before it has been recorded and sent. */
async function eventsAfterAWitness(customer: Customer): Promise<string[]> {
  const witness = await newCustomer(server, { script: 500 });
  await attempt(witness, witness.job('witness'));
  await told(witness, 1);
  const unsent = `SELECT FROM open_deliveries WHERE account_id = '@alerts' AND status = 'pending'`;
  await waitFor(async () => (await server.query(unsent)).length === 0);
  return toldAbout(customer.id).map(({ event }) => event);
}

async function withEndpoint(script: Script): Promise<[Customer, string]> {
  const customer = await newCustomer(server, { endpoint: false, script });
  return [customer, `${customer.path}/endpoints/${await customer.addEndpoint('/hook?token=hidden')}`];
}

describe.skipIf(lacks('postgres'))('ALERT_AFTER, with two processes and no second attempt', () => {
  beforeAll(async () => {
    await start({ RETRY_SCHEDULE: '1h' });
    second = await startServer({ env: { ...server.env, ROLES: 'dispatch' } });
  });

  test.concurrent.each(['endpoint', 'webhook_url'])(
    'tells once that a failing %s fails, and once that it is back',
    async (kind) => {
      const [customer, path] = await withEndpoint(503);
      const fields = kind === 'endpoint' ? {} : { webhook_url: `${customer.receiver.url}?token=hidden` };
      await attempt(customer, customer.job('a', fields));
      const [{ updated_at: failedAt }] = await customer.deliveries();
      const destination = {
        account_id: customer.id,
        endpoint_id: kind === 'endpoint' ? path.split('/').at(-1) : null,
        origin: customer.receiver.origin,
        failing_since: failedAt,
        occurred_at: expect.any(String),
      };
      const [failing] = await told(customer, 1);
      expect(failing.event).toBe('destination.failing');
      expect(failing.data).toEqual({ ...destination, last_error: 'http_status', last_status_code: 503, waiting: 1 });
      expect(Date.parse(failing.data.occurred_at) - Date.parse(failedAt)).toBeGreaterThan(AFTER_MS - 500);

      await attempt(customer, customer.job('b', fields));
      customer.receiver.respond(200);
      await attempt(customer, customer.job('c', fields));
      const [{ id }] = await customer.deliveries();
      await attempt(customer, customer.job('d', fields));
      expect((await told(customer, 2))[1].data).toEqual({ ...destination, delivery_id: id });
      expect(await eventsAfterAWitness(customer)).toEqual(['destination.failing', 'destination.recovered']);
    },
  );

  test.concurrent('tells again when a new URL fails too, and no more once the endpoint is deleted', async () => {
    const [customer, path] = await withEndpoint(500);
    await attempt(customer, customer.job('a'));
    await told(customer, 1);
    bodyOf(await server.patch(path, { url: `${customer.receiver.origin}/new` }));
    await attempt(customer, customer.job('b'));
    await told(customer, 2);
    bodyOf(await server.delete(path));
    expect(await eventsAfterAWitness(customer)).toEqual(['destination.failing', 'destination.failing']);
    expect(await server.query('SELECT FROM destination_alerts WHERE id = $1', [path.slice(-32)])).toEqual([]);
  });

  test.concurrent('tells of a recovery at an origin whose failures health has forgotten', async () => {
    const customer = await newCustomer(server, { endpoint: false, script: [500, 200] });
    await attempt(customer, customer.job('a', { webhook_url: customer.receiver.url }));
    await told(customer, 1);
    await server.query('DELETE FROM destination_health WHERE account_id = $1', [customer.id]);
    await attempt(customer, customer.job('b', { webhook_url: customer.receiver.url }));
    expect((await told(customer, 2))[1].event).toBe('destination.recovered');
  });

  test.concurrent.each(['account', 'endpoint'])(
    'is silent while the %s is paused, and counts anew from the resume',
    async (kind) => {
      const [customer, endpoint] = await withEndpoint('hang');
      const path = kind === 'account' ? customer.path : endpoint;
      await server.post('/v1/messages', customer.job('a'));
      const [request] = await customer.receiver.waitFor(1);
      bodyOf(await server.post(`${path}/pause`));
      request.answer(500);
      await waitFor(async () => (await customer.deliveries())[0].attempt_count === 1);
      expect(await eventsAfterAWitness(customer)).toEqual([]);

      const resumedAt = Date.now();
      bodyOf(await server.post(`${path}/resume`));
      const [{ data }] = await told(customer, 1);
      expect(Date.parse(data.occurred_at) - resumedAt).toBeGreaterThan(AFTER_MS - 500);
    },
  );

  test.concurrent('is silent about a closed account, which leaves the failing lists', async () => {
    const customer = await newCustomer(server, { endpoint: false, script: 'hang' });
    const ownList = async () => bodyOf(await server.get(`${customer.path}/failing-destinations`)).data;
    await server.post('/v1/messages', customer.job('a', { webhook_url: customer.receiver.url }));
    const [request] = await customer.receiver.waitFor(1);
    bodyOf(await server.post(`${customer.path}/pause`));
    request.answer(500);
    await waitFor(async () => (await ownList()).length === 1);
    bodyOf(await server.delete(customer.path));
    expect(await eventsAfterAWitness(customer)).toEqual([]);
    expect(await ownList()).toEqual([]);
    expect(await server.list(`/v1/failing-destinations?origin=${customer.receiver.origin}`)).toEqual([]);
  });

  test('repeats nothing after a restart and a rebuild from nothing, and still tells of the recovery', async () => {
    const [customer] = await withEndpoint([500, 200]);
    // It stays so for the next test, which needs it to have failed for longer than ALERT_AFTER.
    alerts.respond(500);
    await attempt(customer, customer.job('a'));
    await told(customer, 1);
    await Promise.all([server.stop(), second.stop()]);
    await server.query('DELETE FROM destination_health');
    expect(await runCli(['rebuild'], { env: server.env })).toMatchObject({ code: 0 });
    customer.api = server = await startServer({ env: server.env });
    expect(await eventsAfterAWitness(customer)).toEqual(['destination.failing']);
    await attempt(customer, customer.job('b'));
    expect((await told(customer, 2))[1].event).toBe('destination.recovered');
  });

  test("the alerts' own failing URL causes no alert, and is in no list", async () => {
    const overdue = `SELECT FROM destination_health WHERE account_id = '@alerts' AND failing_since < now() - $1::interval`;
    expect(await server.query(overdue, [`${AFTER_MS} ms`])).toHaveLength(1);
    expect(await server.query(`SELECT FROM destination_alerts WHERE account_id = '@alerts'`)).toEqual([]);
    expect(toldAbout('@alerts')).toEqual([]);
    expect(await server.list(`/v1/failing-destinations?origin=${alerts.origin}`)).toEqual([]);
  });
});

describe.skipIf(lacks('postgres'))('ENDPOINT_DISABLE_AFTER', () => {
  beforeAll(() => start({ RETRY_SCHEDULE: '1ms', ENDPOINT_DISABLE_AFTER: `${AFTER_MS}ms`, ALERT_AFTER: 'never' }));

  test('disables nothing that is paused, and counts anew from the resume', async () => {
    const [customer, path] = await withEndpoint([500, 'hang']);
    await server.post('/v1/messages', customer.job('a'));
    const [, last] = await customer.receiver.waitFor(2);
    bodyOf(await server.post(`${path}/pause`));
    last.answer(500);
    await waitFor(async () => (await customer.deliveries())[0].status === 'failed');
    const [witness, witnessPath] = await withEndpoint(500);
    await attempt(witness, witness.job('a'));
    await waitFor(async () => !(await server.get(witnessPath)).body.enabled);
    expect((await server.get(path)).body.enabled).toBe(true);

    const resumedAt = Date.now();
    bodyOf(await server.post(`${path}/resume`));
    const disabled = await waitFor(() => toldAbout(customer.id).find(({ event }) => event === 'endpoint.disabled'));
    expect(Date.parse(disabled.data.occurred_at) - resumedAt).toBeGreaterThan(AFTER_MS - 500);
    expect(alerts.requests.filter(({ json }) => json.event.startsWith('destination.'))).toEqual([]);
  });
});

import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  expireLeases,
  healthCaughtUp,
  newCustomer,
  onCleanUp,
  runCli,
  startServer,
  waitFor,
  type Customer,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver, type ReceivedRequest, type Receiver, type Script } from '../harness/receiver.js';

const SECRET = 'the-secret-of-the-alerts';

function verify({ body, headers }: ReceivedRequest, secret: string): unknown {
  return new Webhook(secret, { format: 'raw' }).verify(body, headers);
}

/** Two dispatching processes on one database, and the receiver of their alerts. */
class Installation {
  servers: Server[] = [];
  api!: Server;
  alerts!: Receiver;

  async start(env: Record<string, string>): Promise<void> {
    this.alerts = await startReceiver();
    onCleanUp(() => this.alerts.close());
    this.api = await startServer({ env: { ALERT_WEBHOOK_URL: this.alerts.url, ALERT_WEBHOOK_SECRET: SECRET, ...env } });
    this.servers = [this.api, await startServer({ env: { ...this.api.env, ROLES: 'dispatch' } })];
  }

  async customer(script: Script): Promise<[Customer, string, string]> {
    const customer = await newCustomer(this.api, { endpoint: false, script });
    const id = await customer.addEndpoint('/hook?token=hidden');
    return [customer, id, `${customer.path}/endpoints/${id}`];
  }

  /** Publishes, and waits until every delivery of the customer has ended. */
  async deliver(customer: Customer, ...jobs: string[]): Promise<void> {
    await this.api.post(
      '/v1/messages',
      jobs.map((job) => customer.job(job)),
    );
    await this.ended(customer);
  }

  async ended(customer: Customer): Promise<void> {
    await waitFor(async () => (await customer.deliveries()).every(({ next_attempt_at }) => !next_attempt_at));
  }

  /** All the alerts about an endpoint that what has happened so far will ever cause, by their time. */
  async toldAbout(endpointId: string): Promise<any[]> {
    await healthCaughtUp(this.api);
    const unsent = `SELECT FROM open_deliveries WHERE account_id = '@alerts'`;
    await waitFor(async () => (await this.api.query(unsent)).length === 0);
    const byDelivery = new Map(this.alerts.requests.map(({ headers, json }) => [headers['webhook-id'], json]));
    return [...byDelivery.values()]
      .filter(({ data }) => data.endpoint_id === endpointId)
      .sort((a, b) => a.data.occurred_at.localeCompare(b.data.occurred_at));
  }

  async eventsAbout(endpointId: string): Promise<string[]> {
    return (await this.toldAbout(endpointId)).map(({ event }) => event);
  }
}

describe.skipIf(lacks('postgres'))('alerts', () => {
  const site = new Installation();
  beforeAll(() => site.start({ RETRY_SCHEDULE: '50ms,50ms' }));

  test.concurrent('many failed deliveries give one signed alert, and the next success one more', async () => {
    const [customer, id, path] = await site.customer(500);
    await site.deliver(customer, 'a', 'b', 'c', 'd', 'e');
    const [failing, ...more] = await site.toldAbout(id);
    expect(more).toEqual([]);
    expect(failing).toMatchObject({
      event: 'endpoint.failing',
      data: { account_id: customer.id, origin: customer.receiver.origin, failing_since: expect.any(String) },
    });
    expect((await site.api.get(`${customer.path}/deliveries/${failing.data.delivery_id}`)).body.status).toBe('failed');
    expect(JSON.stringify(failing)).not.toContain('hidden');
    for (const request of site.alerts.requests) expect(verify(request, SECRET)).toEqual(request.json);
    expect((await site.api.get(path)).body.enabled).toBe(true);

    await site.deliver(customer, 'f');
    customer.receiver.respond(200);
    await site.deliver(customer, 'g', 'h');
    expect(await site.eventsAbout(id)).toEqual(['endpoint.failing', 'endpoint.recovered']);
  });

  test.concurrent('a cured failure, a failed test send and a failing webhook_url are told to nobody', async () => {
    const [customer, id, path] = await site.customer([500, 200, 500]);
    await site.deliver(customer, 'cured');
    await site.api.post(`${path}/test`);
    await site.api.post('/v1/messages', customer.job('own', { webhook_url: `${customer.receiver.url}?token=hidden` }));
    await site.ended(customer);
    expect((await customer.deliveries()).map(({ status }) => status)).toEqual(['failed', 'failed', 'succeeded']);
    expect(await site.eventsAbout(id)).toEqual([]);
    expect(await site.api.query('SELECT FROM destination_health WHERE id = $1', [id.slice(3)])).toEqual([]);
  });

  test.concurrent("a success of the account's other endpoint is no recovery, but one at a new URL is", async () => {
    const [customer, id, path] = await site.customer(({ path }) => (path.startsWith('/hook') ? 500 : 200));
    await customer.addEndpoint('/other');
    await site.deliver(customer, 'a');
    await site.deliver(customer, 'b');
    expect(await site.eventsAbout(id)).toEqual(['endpoint.failing']);
    await site.api.patch(path, { url: `${customer.receiver.origin}/fixed` });
    await site.deliver(customer, 'c');
    expect(await site.eventsAbout(id)).toEqual(['endpoint.failing', 'endpoint.recovered']);
  });

  test('an alert is retried with the same id, and its own failure causes no alert', async () => {
    const [customer, id] = await site.customer(500);
    const earlier = site.alerts.requests.length;
    site.alerts.respond(503);
    await site.deliver(customer, 'a');
    await site.toldAbout(id);
    await site.toldAbout(id);
    site.alerts.respond(200);
    const ids = site.alerts.requests.slice(earlier).map(({ headers }) => headers['webhook-id']);
    expect(ids).toEqual([ids[0], ids[0], ids[0]]);
    expect((await site.api.get(`/v1/audit/deliveries/${ids[0]}`)).body.state.status).toBe('failed');
  });

  test('nobody can name the account that sends alerts, and no list of accounts shows it', async () => {
    const message = { event: 'job.completed', account_id: '@alerts', data: { job_id: 'j' } };
    expect((await site.api.post('/v1/messages', message)).status).toBe(400);
    expect((await site.api.get('/v1/accounts/@alerts/secret')).status).toBe(400);
    expect((await site.api.post('/v1/api-keys', { role: 'account', account_id: '@alerts' })).status).toBe(400);
    expect((await site.api.list('/v1/accounts')).map(({ id }) => id)).not.toContain('@alerts');
  });

  test('an alert outlives killed processes, and leaves with the secret of the next start', async () => {
    const [customer, id] = await site.customer(500);
    const [first, second] = site.servers;
    await second?.stop();
    await site.deliver(customer, 'a');
    await first?.stop('SIGKILL');
    site.api = await startServer({ env: { ...site.api.env, ALERT_WEBHOOK_SECRET: `${SECRET}-2` } });
    expect(await site.eventsAbout(id)).toEqual(['endpoint.failing']);

    customer.api = site.api;
    customer.receiver.respond(200);
    await site.deliver(customer, 'b');
    const [recovered] = await site.alerts.waitFor(
      1,
      ({ json }) => json.event === 'endpoint.recovered' && json.data.endpoint_id === id,
    );
    expect(recovered && verify(recovered, `${SECRET}-2`)).toEqual(recovered?.json);
  }, 120_000);

  test('history with alerts in it verifies, and a rebuild finds nothing to put right', async () => {
    const { env } = site.api;
    await site.api.stop();
    const [verified, rebuilt] = await Promise.all([runCli(['audit', 'verify'], { env }), runCli(['rebuild'], { env })]);
    expect(verified, verified.stdout).toMatchObject({ code: 0 });
    expect(rebuilt.stdout).toContain('Every row was right already');
  });
});

describe.skipIf(lacks('postgres'))('ENDPOINT_DISABLE_AFTER', () => {
  const site = new Installation();
  const disabled = (path: string): Promise<any> =>
    waitFor(async () => {
      const { body } = await site.api.get(path);
      return body.enabled === false && body;
    });
  const retry = async (customer: Customer, attempts: number): Promise<void> => {
    const [{ id }] = await customer.deliveries();
    await site.api.post(`${customer.path}/deliveries/${id}/retry`);
    await attempted(customer, attempts);
  };
  const attempted = (customer: Customer, count: number): Promise<unknown> =>
    waitFor(async () => (await customer.deliveries())[0].attempt_count === count);
  /** Its first failure lies more than the limit back, and the next attempt is an hour away. */
  const failedOnce = async (script: Script): Promise<[Customer, string, string]> => {
    const [customer, id, path] = await site.customer(script);
    await site.api.post('/v1/messages', customer.job('first'));
    await attempted(customer, 1);
    const old = `SELECT FROM destination_health WHERE id = $1 AND failing_since < now() - interval '1 second'`;
    await waitFor(async () => (await site.api.query(old, [id.slice(3)])).length > 0);
    return [customer, id, path];
  };
  beforeAll(() => site.start({ RETRY_SCHEDULE: '1h', ENDPOINT_DISABLE_AFTER: '1s' }));

  test.concurrent('two processes disable an endpoint once, and replay brings back what it missed', async () => {
    const [customer, id, path] = await failedOnce(500);
    await retry(customer, 2);
    expect((await disabled(path)).disabled_reason).toMatch(/^Every attempt has failed since \d{4}-/);
    await site.deliver(customer, 'missed');
    expect(await site.toldAbout(id)).toMatchObject([
      { event: 'endpoint.disabled', data: { reason: expect.any(String) } },
    ]);
    expect(await site.api.list(`/v1/audit/events?stream=${id}&type=EndpointDisabled`)).toMatchObject([
      { actor: 'system' },
    ]);

    customer.receiver.respond(200);
    await site.api.patch(path, { enabled: true });
    expect((await site.api.post(`${path}/replay`, { since: '2020-01-01' })).body).toMatchObject({ count: 2 });
    await site.ended(customer);
    expect(
      customer.receiver.requests
        .slice(2)
        .map(({ json }) => json.data.job_id)
        .sort(),
    ).toEqual(['first', 'missed']);
    expect(await site.eventsAbout(id)).toEqual(['endpoint.disabled', 'endpoint.recovered']);
    expect((await site.api.get(path)).body).toMatchObject({ enabled: true, disabled_reason: null });
  });

  test.concurrent.each([
    ['a new URL', (url: string) => [{ url }]],
    ['enabling it again', () => [{ enabled: false }, { enabled: true }]],
  ])('%s starts the time afresh', async (_what, changes) => {
    const [customer, id, path] = await failedOnce(500);
    for (const change of changes(`${customer.receiver.origin}/new`)) await site.api.patch(path, change);
    await retry(customer, 2);
    expect(await site.eventsAbout(id)).toEqual([]);
    expect((await site.api.get(path)).body.enabled).toBe(true);
  });

  test.concurrent('a success starts the time afresh', async () => {
    const [customer, id, path] = await failedOnce([500, 200, 500]);
    await retry(customer, 2);
    await retry(customer, 3);
    expect(await site.eventsAbout(id)).toEqual([]);
    expect((await site.api.get(path)).body.enabled).toBe(true);
  });

  test("an abandoned attempt is not the receiver's failure", async () => {
    const [customer, id, path] = await failedOnce([500, 'hang']);
    await site.servers[1]?.stop();
    await site.api.post(`${customer.path}/deliveries/${(await customer.deliveries())[0].id}/retry`);
    await customer.receiver.waitFor(2);
    await site.api.stop('SIGKILL');
    await expireLeases(site.api);
    customer.api = site.api = await startServer({ env: site.api.env });
    await attempted(customer, 2);
    expect(await site.eventsAbout(id)).toEqual([]);
    expect((await site.api.get(path)).body.enabled).toBe(true);
    await site.api.stop('SIGKILL');
  });
});

import { beforeAll, describe, expect, test } from 'vitest';
import {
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
import { startReceiver, type Receiver } from '../harness/receiver.js';

let server: Server;
let alerts: Receiver;

/** Publishes, and waits until every delivery of the customer has had an attempt. */
async function attempt(customer: Customer, ...messages: object[]): Promise<void> {
  await server.post('/v1/messages', messages);
  await waitFor(async () => (await customer.deliveries()).every(({ attempt_count }) => attempt_count > 0));
}

async function failing(customer: Customer): Promise<any[]> {
  await healthCaughtUp(server);
  const { body } = await server.get(`${customer.path}/failing-destinations`);
  expect(body.next_cursor).toBeNull();
  return body.data;
}

describe.skipIf(lacks('postgres'))('on the default retry schedule', () => {
  beforeAll(async () => {
    alerts = await startReceiver();
    onCleanUp(() => alerts.close());
    const env = { ALERT_WEBHOOK_URL: alerts.url, ALERT_WEBHOOK_SECRET: 'the-secret-of-the-alerts' };
    server = await startServer({ env: { ...env, RETRY_SCHEDULE: undefined } });
  });

  test.concurrent('an endpoint is listed from its first failed attempt until a success', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const id = await customer.addEndpoint();
    await attempt(customer, customer.job('fine'));
    expect(await failing(customer)).toEqual([]);

    customer.receiver.respond(500);
    await attempt(customer, customer.job('a'));
    customer.receiver.respond(503);
    await attempt(customer, customer.job('b'));
    const [, first] = await customer.deliveries();
    expect(await failing(customer)).toEqual([
      {
        account_id: customer.id,
        endpoint_id: id,
        origin: customer.receiver.origin,
        failing_since: first.updated_at,
        last_error: 'http_status',
        last_error_message: expect.stringContaining('503'),
        last_status_code: 503,
        waiting: 2,
        next_attempt_at: first.next_attempt_at,
      },
    ]);

    customer.receiver.respond(200);
    await attempt(customer, customer.job('c'));
    expect(await failing(customer)).toEqual([]);
  });

  test.concurrent('per-request URLs are listed by origin, and only a success of their own ends that', async () => {
    const customer = await newCustomer(server, { script: 500 });
    const elsewhere = await newCustomer(server, { endpoint: false });
    const own = (job: string, { origin } = customer.receiver) => customer.job(job, { webhook_url: `${origin}/${job}` });
    await attempt(customer, customer.job('saved'), own('a'), own('b'));
    const { origin } = customer.receiver;
    const perRequest = { endpoint_id: null, origin, waiting: 2 };
    expect(await failing(customer)).toMatchObject([perRequest, { endpoint_id: expect.any(String), waiting: 1 }]);

    customer.receiver.respond(200);
    await attempt(customer, customer.job('saved again'), own('c', elsewhere.receiver));
    expect(await failing(customer)).toMatchObject([perRequest]);
    await attempt(customer, own('d'));
    expect(await failing(customer)).toEqual([]);
  });

  test.concurrent('a failed test send lists nothing, and an unknown account is not found', async () => {
    const customer = await newCustomer(server, { endpoint: false, script: 500 });
    expect((await server.get(`${customer.path}/failing-destinations`)).status).toBe(404);
    await server.post(`${customer.path}/endpoints/${await customer.addEndpoint()}/test`);
    await waitFor(async () => (await customer.deliveries())[0].status === 'failed');
    expect(await failing(customer)).toEqual([]);
  });

  test.concurrent('a first attempt in flight counts as waiting', async () => {
    const customer = await newCustomer(server, { script: [500, 'hang'] });
    await attempt(customer, customer.job('a'));
    await server.post('/v1/messages', customer.job('b'));
    await customer.receiver.waitFor(2);
    expect(await failing(customer)).toMatchObject([{ waiting: 2 }]);
    await customer.receiver.close();
    await waitFor(async () => (await customer.deliveries())[0].last_error);
  });

  test('counting stops at 10,000, and the next attempt is still the earliest', async () => {
    const customer = await newCustomer(server, { script: 500 });
    await attempt(customer, customer.job('a'));
    const [{ next_attempt_at }] = await customer.deliveries();
    await server.query(
      `INSERT INTO open_deliveries (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin)
       SELECT gen_random_uuid(), message_id, endpoint_id, lane, due_at + n * interval '1 hour', manual, state, account_id, status, event, 'copy'
       FROM open_deliveries, generate_series(10050, 1, -1) AS n WHERE account_id = $1`,
      [customer.id],
    );
    const listed = await failing(customer);
    await server.query(`DELETE FROM open_deliveries WHERE origin = 'copy'`);
    expect(listed).toMatchObject([{ waiting: 10_000, next_attempt_at }]);
  });

  test('verify reports drift, and a rebuild beside the service puts it right without an alert', async () => {
    const [down, well] = [await newCustomer(server, { script: 500 }), await newCustomer(server)];
    await attempt(down, down.job('a'), down.job('b', { webhook_url: down.receiver.url }));
    const before = await failing(down);
    const [{ id }] = await server.list(`${well.path}/endpoints`);
    await server.query('DELETE FROM destination_health WHERE account_id = $1', [down.id]);
    await server.query('UPDATE destination_health SET last_status_code = 418 WHERE id = $1', [
      before.find(({ endpoint_id }) => endpoint_id).endpoint_id.slice(3),
    ]);
    await server.query('INSERT INTO destination_health (id, exhausted, alerted) VALUES ($1, false, true)', [
      id.slice(3),
    ]);

    const verified = await runCli(['audit', 'verify'], { env: server.env });
    expect(verified.code).toBe(1);
    expect(verified.stdout).toContain(`row of ${down.id} and ${down.receiver.origin} is missing`);
    expect(verified.stdout).toContain('has last_status_code 418, where the events give 500');
    expect(verified.stdout).toContain(`row of ${id} has no basis in the events`);

    expect((await runCli(['rebuild'], { env: server.env })).stdout).toContain('3 rows had to be put right');
    const lasting = ({ origin, endpoint_id, failing_since, last_status_code }: any) => [
      origin,
      endpoint_id,
      failing_since,
      last_status_code,
    ];
    expect((await failing(down)).map(lasting)).toEqual(before.map(lasting));
    await attempt(well, well.job('a'));
    await healthCaughtUp(server);
    expect(
      await server.query(`SELECT FROM events WHERE account_id = '@alerts' AND type = 'DeliveryRequested'`),
    ).toEqual([]);
  });
});

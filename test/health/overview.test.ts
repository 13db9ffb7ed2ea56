import { beforeAll, describe, expect, test } from 'vitest';
import { createTopic, newCustomer, runCli, startServer, waitFor } from '../harness/index.js';
import type { Customer, Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import type { Receiver } from '../harness/receiver.js';
import { bodyOf, lastingReceiver } from '../sending/customer.js';

let server: Server;

async function overview(query = ''): Promise<any> {
  return bodyOf(await server.get(`/v1/overview${query}`));
}

async function publish(customer: Customer, count: number, fields = {}): Promise<void> {
  const jobs = Array.from({ length: count }, (_, i) => customer.job(`job_${Object.keys(fields).length}_${i}`, fields));
  bodyOf(await server.post('/v1/messages', jobs));
}

describe.skipIf(lacks('postgres'))('an installation with customers in trouble', () => {
  let shared: Receiver;
  let customers: Customer[];

  beforeAll(async () => {
    server = await startServer({ env: { RETRY_SCHEDULE: '1h' } });
  });

  test('has an overview before its first message', async () => {
    expect(await overview()).toMatchObject({
      traffic: { total: 0, interval: 'hour', success_rate: null },
      backlog: { ready: 0, in_flight: 0, waiting: 0, paused: 0, in_line: 0, held: 0, oldest_due_seconds: 0 },
      kafka: { lag: null, measured_at: null, topics: [], gaps: [] },
      failing: { destinations: 0, causes: [], groups: [] },
      rejected: { open: 0, oldest_at: null },
      batches: { stuck: 0, oldest_at: null },
      archive: { enabled: false, archived_before: null, events: 0, problem: null },
    });
  });

  test('lists the failing destinations of all accounts, the most waiting first, by page and by filter', async () => {
    shared = await lastingReceiver({ status: 503, headers: { 'retry-after': '3600' } });
    const [well, small, large, alone, paused] = (customers = [
      await newCustomer(server),
      await newCustomer(server, { endpoint: false }),
      await newCustomer(server, { endpoint: false }),
      await newCustomer(server, { script: { status: 404, headers: { 'retry-after': '3600' } } }),
      await newCustomer(server),
    ]);
    await server.put(large.path, { name: 'Large Ltd' });
    const endpointId = await large.addEndpoint('', { url: shared.url });
    await server.post(`${paused.path}/pause`);
    await publish(well, 7);
    await publish(small, 2, { webhook_url: shared.url });
    await publish(large, 4);
    await publish(alone, 5);
    await publish(paused, 3);
    await waitFor(async () => {
      const { backlog, failing, traffic } = await overview();
      return (
        backlog.waiting === 11 && backlog.paused === 3 && failing.destinations === 3 && traffic.counts.succeeded === 7
      );
    });

    const all = await server.list('/v1/failing-destinations');
    expect(all).toMatchObject([
      { account_id: alone.id, waiting: 5, last_status_code: 404 },
      { account_id: large.id, endpoint_id: endpointId, origin: shared.origin, waiting: 4 },
      { account_id: small.id, endpoint_id: null, origin: shared.origin, waiting: 2 },
    ]);
    expect(bodyOf(await server.get(`${large.path}/failing-destinations`)).data).toEqual([all[1]]);

    const first = bodyOf(await server.get('/v1/failing-destinations?limit=2'));
    const rest = bodyOf(await server.get(`/v1/failing-destinations?limit=2&cursor=${first.next_cursor}`));
    expect([...first.data, ...rest.data]).toEqual(all);
    expect(rest.next_cursor).toBeNull();
    expect(await server.list(`/v1/failing-destinations?origin=${shared.origin}/`)).toEqual(all.slice(1));
    expect(await server.list('/v1/failing-destinations?error=http_status&status_code=404')).toEqual([all[0]]);
    expect(await server.list('/v1/failing-destinations?error=dns')).toEqual([]);
    expect((await server.get('/v1/failing-destinations?cursor=1')).status).toBe(400);
  });

  test('groups them by origin and cause, and tells the backlog apart', async () => {
    const [, small, large, alone] = customers;
    const { failing, backlog } = await overview();
    expect(backlog).toEqual({
      ready: 0,
      in_flight: 0,
      waiting: 11,
      paused: 3,
      in_line: 0,
      held: 0,
      oldest_due_seconds: 0,
    });
    expect(failing.causes).toEqual([{ last_error: 'http_status', destinations: 3 }]);
    const sinces = (await server.list(`/v1/failing-destinations?origin=${shared.origin}`)).map(
      (one) => one.failing_since,
    );
    expect(failing.groups).toMatchObject([
      {
        origin: shared.origin,
        last_error: 'http_status',
        last_status_code: 503,
        destinations: 2,
        accounts: 2,
        first_accounts: [
          { id: large.id, name: 'Large Ltd' },
          { id: small.id, name: null },
        ],
        failing_since: sinces.sort()[0],
        waiting: 6,
        waiting_capped: false,
      },
      { origin: alone.receiver.origin, last_status_code: 404, destinations: 1, waiting: 5 },
    ]);
  });

  test.each([1, 24, 24 * 30])(
    "has traffic that is the sum of the accounts' statistics, over %i hours",
    async (hours) => {
      const since = new Date(Date.now() - hours * 3_600_000).toISOString();
      const { traffic } = await overview(`?since=${since}`);
      const stats = await Promise.all(
        customers.map(async ({ path }) =>
          bodyOf(await server.get(`${path}/stats?since=${since}&until=${traffic.until}`)),
        ),
      );
      expect(traffic).toMatchObject({
        total: 21,
        interval: stats[0].interval,
        counts: { succeeded: 7, retrying: 11, pending: 3 },
        attempts: { succeeded: 7, failed: 11 },
      });
      const failedAt = (i: number) => stats.reduce((sum, { series }) => sum + series[i].attempts.failed, 0);
      expect(traffic.series.map(({ attempts }: any) => attempts.failed)).toEqual(
        stats[0].series.map((_: any, i: number) => failedAt(i)),
      );
    },
  );

  test('ranks a long backlog first even when counting stops early, and says that it did', async () => {
    const alone = customers[3];
    await server.query(
      `INSERT INTO open_deliveries (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin)
       SELECT gen_random_uuid(), message_id, endpoint_id, lane, due_at + interval '1 day', manual, state, account_id, status, event, 'copy'
       FROM open_deliveries, generate_series(1, 2001) WHERE account_id = $1`,
      [alone.id],
    );
    // So many others fail that the first round counts only 40 of each.
    await server.query(
      `INSERT INTO destination_health (id, account_id, origin, failing_since, last_failure_at, last_error, exhausted, alerted)
       SELECT gen_random_uuid(), $1, 'copy ' || n, now(), now(), 'dns', false, false FROM generate_series(1, 1500) AS n`,
      [alone.id],
    );
    const { failing } = await overview();
    await server.query(`DELETE FROM open_deliveries WHERE origin = 'copy'`);
    await server.query(`DELETE FROM destination_health WHERE origin LIKE 'copy %'`);
    expect(failing).toMatchObject({ destinations: 1503, causes: [{ destinations: 1500 }, { destinations: 3 }] });
    expect(failing.groups).toHaveLength(20);
    expect(failing.groups.slice(0, 3)).toMatchObject([
      { waiting: 10_000, waiting_capped: true },
      { waiting: 6, waiting_capped: false },
      { waiting: 0, last_error: 'dns', last_status_code: null },
    ]);
  });

  test('shows stuck batches and how far the checkpoint reaches', async () => {
    const [well] = customers;
    bodyOf(await server.post('/v1/messages', well.job('item', { batch_size: 2 }, { batch_id: 'batch_1' })));
    await well.received();
    expect((await overview()).batches.stuck).toBe(0);
    const [{ created_at }] = await server.query(
      `UPDATE batches SET created_at = created_at - interval '2 hours' RETURNING created_at`,
    );
    expect((await overview()).batches).toMatchObject({ stuck: 1, oldest_at: created_at.toISOString() });
    await server.query(`UPDATE batches SET created_at = created_at + interval '2 hours'`);

    const { checkpoint } = await waitFor(() => overview().then((all) => all.checkpoint.lag_events === 0 && all));
    const [{ position }] = await server.query('SELECT position::int FROM event_counter');
    expect(checkpoint).toEqual({ size: position, signed: true, lag_events: 0, lag_seconds: 0 });
  });

  test('has totals that verify checks and a rebuild puts right', async () => {
    await waitFor(async () => (await server.query('SELECT FROM stats_changes')).length === 0);
    const before = (await overview()).traffic.counts;
    await server.query(`DELETE FROM total_stats WHERE grain = 'hour'`);
    await server.query(`UPDATE total_stats SET failed = failed + 5`);
    const verified = await runCli(['audit', 'verify'], { env: server.env });
    expect(verified.code).toBe(1);
    expect(verified.stdout).toContain('The total_stats row for the hour from');
    expect(await runCli(['rebuild'], { env: server.env })).toMatchObject({ code: 0 });
    expect((await overview()).traffic.counts).toEqual(before);
  });
});

test.skipIf(lacks('kafka'))('a process without the ingest role shows the lag and the rejected records', async () => {
  const topic = await createTopic();
  server = await startServer({ env: { ROLES: 'api' } });
  await startServer({ env: { ...server.env, ...topic.env, ROLES: 'ingest' } });
  await topic.produce([{ event: 'job.completed' }]);
  await topic.consumed();
  const { kafka, rejected } = await waitFor(() => overview().then((all) => all.kafka.lag === 0 && all));
  expect(kafka).toMatchObject({ measured_at: expect.any(String), topics: [{ lag: 0 }], gaps: [] });
  expect(rejected).toMatchObject({ open: 1, oldest_at: expect.any(String) });
});

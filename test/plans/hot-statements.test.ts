import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  connect,
  createDatabase,
  newCustomer,
  postgresFolder,
  startPostgres,
  startServer,
  waitFor,
  waitForMetric,
} from '../harness/index.js';
import type { Customer, Server, TestDatabase } from '../harness/index.js';
import { READY_SINCE } from '../../libs/deliveries/src/queue/open-state.js';
import { lacks } from '../harness/needs.js';

const OUTSIDE_THE_LINE = ['open_deliveries_by_lane', 'open_deliveries_paused', 'open_deliveries_retries_by_lane'];

/**
 * The statements that run for every delivery or on every tick: text that identifies each, and the indexes through
 * which it must reach the tables that grow. Their plans are kept, so each must be right for any size of table.
 */
const HOT_STATEMENTS: Record<string, { text: string; indexes: string[] }> = {
  'find duplicates': { text: 'WHERE dedup_key = ANY', indexes: ['messages_dedup_key_key'] },
  'find counted jobs': { text: 'hashtext(r.batch_id)', indexes: ['messages_by_job'] },
  claim: {
    text: 'WITH picked AS',
    indexes: ['bodies_pkey', 'events_stream_version', 'open_deliveries_by_lane', 'open_deliveries_pkey'],
  },
  'end leases': { text: 'WITH ended AS', indexes: ['open_deliveries_pkey'] },
  'delete claims': { text: 'DELETE FROM claims AS c WHERE', indexes: ['claims_pkey', 'open_deliveries_pkey'] },
  survey: {
    text: '"backlogsToCancel"',
    indexes: ['claims_by_expiry', 'open_deliveries_by_place', 'open_deliveries_ready', 'open_deliveries_waiting'],
  },
  promote: {
    text: "open_deliveries SET state = 'ready'",
    indexes: ['open_deliveries_pkey', 'open_deliveries_waiting'],
  },
  'walk lanes': { text: 'WITH RECURSIVE hop', indexes: ['open_deliveries_by_lane'] },
  'load routes': { text: '"previousSecret"', indexes: ['open_deliveries_by_lane'] },
  'find backlogs': { text: 'WITH backlogs AS', indexes: ['open_deliveries_listed'] },
  'park paused': { text: "SET state = 'paused'", indexes: ['open_deliveries_by_lane', 'open_deliveries_pkey'] },
  'find resumed': { text: 'WITH RECURSIVE parked_lanes', indexes: ['open_deliveries_paused'] },
  unpark: { text: 'WITH released AS', indexes: ['open_deliveries_paused', 'open_deliveries_pkey'] },
  'line up': {
    text: "SET state = 'in_line'",
    indexes: [...OUTSIDE_THE_LINE, 'events_stream_version', 'open_deliveries_pkey'].sort(),
  },
  'give turns': {
    text: 'WITH lines AS',
    indexes: [
      ...OUTSIDE_THE_LINE,
      'claims_by_expiry',
      'events_stream_version',
      'open_deliveries_by_place',
      'open_deliveries_pkey',
    ].sort(),
  },
  'require places': { text: 'count(place) =', indexes: ['open_deliveries_pkey'] },
  'find untended lines': { text: 'WITH RECURSIVE fronts', indexes: ['open_deliveries_by_place'] },
  'dissolve lines': { text: 'WITH leaving AS', indexes: ['open_deliveries_by_place', 'open_deliveries_pkey'] },
  'lock open': { text: 'manual FROM open_deliveries', indexes: ['open_deliveries_pkey'] },
  'lock finished': { text: 'manual FROM finished_deliveries', indexes: ['finished_deliveries_pkey'] },
  'list deliveries': { text: 'WITH heads AS', indexes: ['finished_deliveries_listed', 'open_deliveries_listed'] },
  'read waiting reasons': {
    text: 'SELECT d.id, d.waiting_reason',
    indexes: ['claims_pkey', 'events_stream_version', 'open_deliveries_by_place', 'open_deliveries_pkey'],
  },
};
const GROWING = ['events', 'messages', 'bodies', 'open_deliveries', 'finished_deliveries', 'claims'];
const BACKLOG = 6000;
const PAUSED_BACKLOG = 100_000;
const BLOCKED_BACKLOG = 100_000;
const DEBTS = 50_000;

let database: TestDatabase;
let logFolder: string;

const log = (): string => readFileSync(join(logFolder, 'plans.log'), 'utf8');

/** What auto_explain has logged since that length of the log. */
function plansSince(start: number, text: string): any[] {
  const plans = [
    ...log()
      .slice(start)
      .matchAll(/plan:\n(\t\{\n[^]*?\n\t\})\n/g),
  ].map(([, json]) => json);
  return plans.map((json) => JSON.parse(json)).filter((plan) => plan['Query Text'].includes(text));
}

function nodesOf(node: any): any[] {
  return [node, ...(node.Plans ?? []).flatMap(nodesOf)];
}

/** How a plan reads the growing tables. An index that is walked with no condition is as bad as none. */
function accessOf({ Plan }: any): string[] {
  const scans = nodesOf(Plan).filter(
    (node) => GROWING.includes(node['Relation Name']) && /Scan/.test(node['Node Type']),
  );
  const names = scans.map((node) => (node['Index Cond'] ? node['Index Name'] : `all of ${node['Relation Name']}`));
  return [...new Set(names)].sort();
}

/** Waits until each of these statements has run since that length of the log, and gives the cost of the dearest run. */
async function mostBlocksRead(start: number, names: string[]): Promise<number> {
  const plans = await waitFor(() => {
    const found = names.map((name) => plansSince(start, HOT_STATEMENTS[name].text));
    return found.every((some) => some.length > 0) && found.flat();
  });
  return Math.max(...plans.map(({ Plan }) => Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']));
}

/** Makes a new process run every hot statement, and gives how each read the tables. */
async function exercise(): Promise<Record<string, string[]>> {
  const start = log().length;
  const server = await startServer({ env: { DATABASE_URL: database.url, RETRY_SCHEDULE: '300ms,1h' } });
  const customer = await newCustomer(server, { endpoint: false, script: 500 });
  const endpoint = await customer.addEndpoint('/', { rate_limit: 1, ordered: true });
  const jobs = ['job_1', 'job_2', 'job_1'].map((id) => customer.job(id, {}, { batch_id: 'batch_1' }));
  await server.post(`${customer.path}/pause`);
  await server.post('/v1/messages', jobs);
  await waitFor(async () => (await database.query(`SELECT FROM open_deliveries WHERE state = 'paused'`)).length > 0);
  await server.post(`${customer.path}/resume`);
  await waitFor(async () => (await customer.deliveries()).some(({ attempt_count }) => attempt_count === 2));
  await server.patch(`${customer.path}/endpoints/${endpoint}`, { ordered: false });
  await waitFor(async () => (await customer.deliveries()).every(({ attempt_count }) => attempt_count > 0));
  await server.patch(`${customer.path}/endpoints/${endpoint}`, { enabled: false });
  await waitFor(async () => (await customer.deliveries()).every(({ status }) => status === 'cancelled'));
  await server.stop();
  return Object.fromEntries(
    Object.entries(HOT_STATEMENTS).map(([name, { text }]) => [
      name,
      [...new Set(plansSince(start, text).flatMap(accessOf))],
    ]),
  );
}

describe.skipIf(lacks('own-postgres'))('the plans of the hot statements', () => {
  const expected = Object.fromEntries(Object.entries(HOT_STATEMENTS).map(([name, { indexes }]) => [name, indexes]));
  let server: Server;

  beforeAll(async () => {
    const explain = {
      log_min_duration: '0',
      log_format: 'json',
      log_analyze: 'on',
      log_buffers: 'on',
      log_timing: 'off',
    };
    const settings = Object.fromEntries(
      Object.entries(explain).map(([name, value]) => [`auto_explain.${name}`, value]),
    );
    logFolder = postgresFolder();
    // Without the collector, the long plans of two backends can be mixed into each other.
    const collector = {
      logging_collector: 'on',
      log_directory: logFolder,
      log_filename: 'plans.log',
      log_rotation_size: '0',
    };
    const postgres = await startPostgres({
      settings: { shared_preload_libraries: 'auto_explain', ...collector, ...settings },
    });
    database = await createDatabase(postgres.url);
  });

  it('use their indexes when they are made for empty tables', async () => {
    expect(await exercise()).toEqual(expected);
  });

  it('let the sweep pass over the work that was done while another session holds a snapshot', async () => {
    const holder = await connect(database.url);
    await holder.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
    const intake = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
    const customer = await newCustomer(intake, { script: (_, index) => (index % 3 === 0 ? 500 : 200) });
    for (let sent = 0; sent < BACKLOG; sent += 1000) {
      await intake.post(
        '/v1/messages',
        Array.from({ length: 1000 }, (_, i) => customer.job(`job_${sent + i}`)),
      );
    }
    await intake.stop();
    server = await startServer({ env: { DATABASE_URL: database.url, RETRY_SCHEDULE: '1h' } });
    await waitFor(
      async () => (await database.query(`SELECT FROM open_deliveries WHERE status = 'pending' LIMIT 1`)).length === 0,
    );

    const start = log().length;
    const buffers = () => plansSince(start, HOT_STATEMENTS.survey.text).map(({ Plan }) => Plan['Shared Hit Blocks']);
    await waitFor(() => buffers().filter((count) => count < 10).length >= 5, {
      what: 'surveys that read next to nothing',
    });
    // The survey of everything, which is rare, shows what each would otherwise cost.
    const [
      {
        'QUERY PLAN': [whole],
      },
    ] = await database.query(`
      EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT min(${READY_SINCE}) FROM open_deliveries`);
    expect(whole.Plan['Shared Hit Blocks']).toBeGreaterThan(100);
    await holder.query('ROLLBACK');
    await server.stop();
  });

  it('use their indexes when they are made for full tables', async () => {
    await database.query('VACUUM ANALYZE');
    expect(await exercise()).toEqual(expected);
  });

  it("read next to nothing of a paused backlog, which is no part of the backlog's age", async () => {
    const intake = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
    const paused = await newCustomer(intake);
    await intake.post(`${paused.path}/pause`);
    await intake.post('/v1/messages', paused.job('job_1'));
    await intake.stop();
    await database.query(
      `INSERT INTO open_deliveries (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin)
       SELECT (left(id::text, 28) || lpad(to_hex(n), 8, '0'))::uuid, message_id, endpoint_id, lane, due_at - interval '1 day',
         manual, 'ready', account_id, status, event, origin
       FROM open_deliveries, generate_series(1, ${PAUSED_BACKLOG}) AS n WHERE account_id = $1`,
      [paused.id],
    );
    // Started only now, because a running process takes up to a minute to find rows that are dated in the past.
    server = await startServer({ env: { DATABASE_URL: database.url } });
    const other = await newCustomer(server, { endpoint: false });
    const ready = `SELECT FROM open_deliveries WHERE state = 'ready' LIMIT 1`;
    await waitFor(async () => (await database.query(ready)).length === 0, { timeoutMs: 120_000 });
    await database.query('VACUUM ANALYZE open_deliveries');

    const start = log().length;
    // With a rate limit, its deliveries take the longest way: a poll, a walk of the lanes and a claim.
    await other.addEndpoint('/', { rate_limit: 5 });
    await server.post(
      '/v1/messages',
      ['a', 'b', 'c', 'd'].map((id) => other.job(id)),
    );
    await other.received();
    expect(await mostBlocksRead(start, ['survey', 'walk lanes', 'claim', 'find resumed'])).toBeLessThan(150);
    await waitForMetric(server, 'oldest_due_delivery_age_seconds', 0);
    expect(paused.receiver.requests).toEqual([]);
  });

  it('read next to nothing of a blocked line, nor of a long one that moves', async () => {
    const [blocked, other] = [
      await newCustomer(server, { endpoint: false }),
      await newCustomer(server, { endpoint: false }),
    ];
    blocked.receiver.respond({ status: 503, headers: { 'Retry-After': '3600' } });
    await blocked.addEndpoint('/', { ordered: true });
    const jobs = ['job_1', 'job_2', 'job_3'].map((id) => blocked.job(id));
    const [front, , last] = (await server.post('/v1/messages', jobs)).body.data.map((one: any) => one.delivery_ids[0]);
    await waitFor(async () => (await server.get(`${blocked.path}/deliveries/${front}`)).body.status === 'retrying');
    await database.query(
      `INSERT INTO open_deliveries (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin, place)
       SELECT (left(id::text, 28) || lpad(to_hex(n), 8, '0'))::uuid, message_id, endpoint_id, lane, due_at - interval '1 day',
         manual, state, account_id, status, event, origin, place + n
       FROM open_deliveries, generate_series(1, ${BLOCKED_BACKLOG}) AS n WHERE id = $1`,
      [last.slice(4)],
    );
    await database.query('VACUUM ANALYZE open_deliveries');

    const start = log().length;
    await other.addEndpoint('/', { rate_limit: 5 });
    await server.post(
      '/v1/messages',
      ['a', 'b', 'c', 'd'].map((id) => other.job(id)),
    );
    await other.received();
    blocked.receiver.respond([200, { status: 503, headers: { 'Retry-After': '3600' } }]);
    await server.post(`${blocked.path}/deliveries/${front}/retry`);
    await blocked.receiver.waitFor(3);
    const names = ['survey', 'walk lanes', 'claim', 'line up', 'give turns', 'find untended lines'];
    expect(await mostBlocksRead(start, names)).toBeLessThan(150);
    await waitForMetric(server, 'oldest_due_delivery_age_seconds', 0);
  });

  it("read next to nothing of one account's debts to list another's", async () => {
    const [small, large] = [await newCustomer(server, { script: 500 }), await newCustomer(server, { script: 500 })];
    await server.post('/v1/messages', [small.job('job_1'), large.job('job_1')]);
    const debts = async ({ path }: Customer) => (await server.get(`${path}/undelivered`)).body.data;
    await waitFor(async () => (await debts(small)).length + (await debts(large)).length === 2);
    // Without older debts of others, the statistics know of one account and one destination.
    await database.query(`DELETE FROM undelivered WHERE account_id NOT IN ($1, $2)`, [small.id, large.id]);
    await database.query(
      `INSERT INTO undelivered (message_id, endpoint_id, delivery_id, account_id, origin, state)
       SELECT (lpad(to_hex(n), 12, '0') || right(replace(message_id::text, '-', ''), 20))::uuid, endpoint_id, delivery_id,
         account_id, origin, 'failed'
       FROM undelivered, generate_series(1, ${DEBTS}) AS n WHERE account_id = $1`,
      [large.id],
    );
    await database.query('ANALYZE undelivered');

    const start = log().length;
    expect(await debts(small)).toMatchObject([{ waiting: 1, failed: 0 }]);
    const [{ Plan }] = await waitFor(() => {
      const plans = plansSince(start, 'WITH flying AS');
      return plans.length > 0 && plans;
    });
    expect(Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']).toBeLessThan(150);
    expect(await debts(large)).toMatchObject([{ waiting: 1, failed: DEBTS }]);
  });

  it("walk a list's index even where nearly all rows have the same account, status and endpoint", async () => {
    const customer = await newCustomer(server);
    await server.post('/v1/messages', customer.job('job_1'));
    await customer.received();

    const start = log().length;
    expect(await customer.deliveries()).toHaveLength(1);
    const [plan] = await waitFor(() => {
      const plans = plansSince(start, 'WITH heads AS');
      return plans.length > 0 && plans;
    });
    expect(accessOf(plan)).toEqual(['finished_deliveries_listed', 'open_deliveries_listed']);
    // A sort straight after a walk would have to read all of an account's rows before it gave the first.
    const sorted = nodesOf(plan.Plan).flatMap((node) => (node['Node Type'] === 'Sort' ? node.Plans : []));
    expect(sorted.filter((node) => /_listed$/.test(node['Index Name']))).toEqual([]);
  });
});

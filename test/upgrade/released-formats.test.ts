import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { archiveAll, expectToVerify, newArchive, unzipped } from '../archive/scene.js';
import { freshCheckpoint } from '../audit/scene.js';
import {
  connect,
  createTopic,
  newCustomer,
  runCli,
  spawnCli,
  startServer,
  temporaryFolder,
  waitFor,
} from '../harness/index.js';
import type { Customer, Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_1, FORMAT_2, releasedCommand } from '../harness/released.js';

/** A lease lasts 10 s longer than this. */
const SETTINGS = { RETRY_SCHEDULE: '1h', REQUEST_TIMEOUT: '8s' };

const answerByJob = ({ json, headers }: any) =>
  headers['x-pdfrelay-attempt'] !== '1'
    ? 200
    : (({ retrying: 500, cancelled: 500, leased: 'hang' } as any)[json.data.job_id] ?? 200);

/** Leaves a finished delivery, a cancelled one, a resent one, a retry that waits, an open batch and a lease. */
async function fill(old: Server): Promise<Customer> {
  const customer = await newCustomer(old, { script: answerByJob, endpoint: false });
  await customer.addEndpoint('/hook', { headers: { 'X-Stored': 'header' } });
  const item = customer.job('item_1', { batch_size: 2 }, { batch_id: 'open' });
  const jobs = [...['succeeded', 'retrying', 'cancelled'].map((id) => customer.job(id)), item];
  const { data } = (await old.post('/v1/messages', jobs)).body;
  await old.post(`${customer.path}/messages/${data[0].id}/resend`, {
    endpoint_id: (await old.list(`${customer.path}/endpoints`))[0].id,
  });
  await waitFor(async () => (await customer.deliveries()).every(({ attempt_count }) => attempt_count === 1));
  await old.post(`${customer.path}/deliveries/${data[2].delivery_ids[0]}/cancel`);
  await old.post('/v1/messages', customer.job('leased'));
  await customer.receiver.waitFor(6);
  return customer;
}

/** What the API says of the account, through cursors too. The leased delivery changes when its lease runs out. */
async function answers(server: Server, customer: Customer, cursor: string): Promise<any[]> {
  const atRest = (items?: any[]) => items?.filter(({ job_id }) => job_id !== 'leased');
  const deliveries = atRest(await server.list(`${customer.path}/deliveries`)) ?? [];
  const paths = [
    ...deliveries.map(({ id }) => `deliveries/${id}`),
    ...['status=retrying', 'job_id=succeeded', 'batch_id=open', `cursor=${cursor}`].map(
      (query) => `deliveries?${query}`,
    ),
    'messages?batch_id=open',
    'messages?job_id=succeeded',
    'batches/open',
  ];
  const replies = await Promise.all(paths.map((path) => server.get(`${customer.path}/${path}`)));
  return replies.map(({ body }) => ({ ...body, data: atRest(body.data) }));
}

async function goesOn(server: Server, customer: Customer): Promise<void> {
  customer.api = server;
  const { data } = (
    await server.post('/v1/messages', [customer.job('succeeded'), customer.job('item_2', {}, { batch_id: 'open' })])
  ).body;
  expect(data).toMatchObject([{ status: 'duplicate' }, { status: 'accepted' }]);
  const [waiting] = await server.list(`${customer.path}/deliveries?job_id=retrying`);
  await server.post(`${customer.path}/deliveries/${waiting.id}/retry`);
  await waitFor(async () => (await server.get(`${customer.path}/stats`)).body.counts.succeeded === 7);

  const [leased] = await server.list(`${customer.path}/deliveries?job_id=leased`);
  const { attempts } = (await server.get(`${customer.path}/deliveries/${leased.id}`)).body;
  expect(attempts).toMatchObject([{ outcome: 'abandoned', url: leased.url }, { outcome: 'succeeded' }]);
  expect(customer.receiver.requests.filter(({ json }) => json.event === 'batch.completed')).toHaveLength(1);
  expect(customer.receiver.requests.map(({ headers }) => headers['x-stored'])).toEqual(Array(10).fill('header'));
}

const REFUSAL = /upgraded to a newer storage format/;
const RELEASES = [
  { commit: FORMAT_1, refusal: /does not exist/ },
  { commit: FORMAT_2, refusal: REFUSAL },
];

describe.skipIf(lacks('postgres', 'git')).concurrent.each(RELEASES)('what $commit stored', ({ commit, refusal }) => {
  let command: string;
  beforeAll(async () => {
    command = await releasedCommand(commit);
  });

  it('opens whole on Postgres, after a migration that was killed, beside the old process', async () => {
    const old = await startServer({ command, env: SETTINGS });
    const customer = await fill(old);
    const { env } = old;
    await old.stop('SIGKILL');
    const oldApi = await startServer({ command, env: { ...env, ROLES: 'api' } });
    const cursor = (await oldApi.get(`${customer.path}/deliveries?limit=2`)).body.next_cursor;
    const before = await answers(oldApi, customer, cursor);
    const [{ last }] = await oldApi.query('SELECT max(position)::int AS last FROM events');
    const checkpoint = await waitFor(async () => {
      const { body } = await oldApi.get('/v1/audit/checkpoint');
      return body.size === last && body;
    });
    const eventBytes = () =>
      oldApi.query('SELECT e::text FROM events AS e WHERE position <= $1 ORDER BY position', [last]);
    const events = await eventBytes();
    const folder = temporaryFolder('export');
    const exported = await runCli(['audit', 'export'], {
      command,
      env: { PDFRELAY_URL: oldApi.url, PDFRELAY_API_KEY: oldApi.adminKey },
    });
    writeFileSync(join(folder, 'export.jsonl'), exported.stdout);
    writeFileSync(join(folder, 'checkpoint.json'), JSON.stringify(checkpoint));

    // A trigger stalls the migration at its last step, after the rows were copied.
    const blocker = await connect(env.DATABASE_URL!);
    await blocker.query(`
      CREATE FUNCTION stall() RETURNS event_trigger LANGUAGE plpgsql AS $$
        BEGIN IF to_regproc('refuse_older_process') IS NOT NULL THEN PERFORM pg_sleep(600); END IF; END $$;
      CREATE EVENT TRIGGER stall ON ddl_command_end EXECUTE FUNCTION stall()`);
    const killed = spawnCli(['migrate'], { env });
    await killed.waitForOutput(/RefuseOlderProcesses/);
    await killed.stop('SIGKILL');
    await blocker.query('DROP EVENT TRIGGER stall');
    expect(await answers(oldApi, customer, cursor)).toEqual(before);

    const server = await startServer({ env });
    expect(await answers(server, customer, cursor)).toMatchObject(before);
    expect((await oldApi.post('/v1/messages', customer.job('too_late'))).status).toBe(500);
    await waitFor(() => oldApi.logs.some(({ level, err }) => level === 'error' && refusal.test(err?.message)));
    await goesOn(server, customer);

    expect(await eventBytes()).toEqual(events);
    expect(await runCli(['audit', 'verify', '--checkpoint', join(folder, 'checkpoint.json')], { env })).toMatchObject({
      code: 0,
    });
    const offline = ['audit', 'verify', join(folder, 'export.jsonl'), '--public-key', checkpoint.public_key];
    expect(await runCli(offline)).toMatchObject({ code: 0 });
  });

  it('opens whole from an embedded folder', async () => {
    const old = await startServer({ command, env: SETTINGS, embedded: true });
    const customer = await fill(old);
    const cursor = (await old.get(`${customer.path}/deliveries?limit=2`)).body.next_cursor;
    const before = await answers(old, customer, cursor);
    await old.stop('SIGKILL');

    const server = await startServer({ env: old.env });
    expect(await answers(server, customer, cursor)).toMatchObject(before);
    await goesOn(server, customer);
    await server.stop();
    expect(await runCli(['audit', 'verify'], { env: old.env })).toMatchObject({ code: 0 });
  });
});

describe.skipIf(lacks('postgres', 'git')).concurrent(`a process of ${FORMAT_2}`, () => {
  it.skipIf(lacks('kafka'))('that is left running says why it fails, sends nothing and loses nothing', async () => {
    const topic = await createTopic();
    const old = await startServer({ command: await releasedCommand(FORMAT_2), env: topic.env });
    const customer = await newCustomer(old);
    await topic.produce([customer.job('before')]);
    await topic.consumed();
    await customer.received();

    const api = await startServer({ env: { ...old.env, ROLES: 'api' } });
    customer.api = api;
    const ownUrl = { webhook_url: customer.receiver.url };
    await api.post('/v1/messages', [customer.job('due'), customer.job('due_at_own_url', ownUrl)]);
    await topic.produce([customer.job('after')]);
    const refusals = () => old.logs.filter((line) => line.level === 'error' && REFUSAL.test(line.err?.message));
    await waitFor(() => refusals().some((line) => line.topic) && refusals().some((line) => line.routine === 'claim'));
    expect((await old.put('/v1/accounts/too_late', {})).status).toBe(500);
    await old.stop();
    expect(customer.receiver.requests).toHaveLength(1);

    await startServer({ env: old.env });
    await topic.consumed();
    expect(await customer.receivedJobs()).toEqual(['after', 'before', 'due', 'due_at_own_url']);
  });

  it('leaves an archive that opens whole, and grows', async () => {
    const [command, archive] = [await releasedCommand(FORMAT_2), newArchive()];
    const old = await startServer({ command, env: archive.env });
    const customer = await newCustomer(old);
    const jobs = [customer.job('job_1'), customer.job('item', { batch_size: 1 }, { batch_id: 'whole' })];
    const { data } = (await old.post('/v1/messages', jobs)).body;
    await customer.received();
    await freshCheckpoint(old);
    const archiving = await runCli(['archive'], { command, env: { ...old.env, ARCHIVE_AFTER: '1ms' } });
    expect(archiving.stdout).toMatch(/removed [1-9]/);
    const read = async (server: Server) => ({
      history: (await server.get(`/v1/audit/deliveries/${data[0].delivery_ids[0]}`)).body.events,
      events: (await server.list('/v1/audit/events')).slice(0, 9).map(({ position, type }) => [position, type]),
      counts: (await server.get(`${customer.path}/stats`)).body.counts,
    });
    const [before, segments] = [await read(old), unzipped(archive.folder)];
    expect(before).toMatchObject({ history: { length: 2 }, counts: { succeeded: 3 } });
    await old.stop();

    const server = await startServer({ env: old.env });
    customer.api = server;
    expect(await read(server)).toMatchObject(before);
    await expectToVerify(server.env);
    expect((await server.post('/v1/messages', [...jobs, customer.job('job_2')])).body.data).toMatchObject([
      { status: 'duplicate', id: data[0].id },
      { status: 'duplicate' },
      { status: 'accepted' },
    ]);
    await customer.received();
    expect(await archiveAll(server)).toMatch(/removed [1-9]/);
    expect(unzipped(archive.folder).toString()).toContain(segments.toString());
    expect(await runCli(['rebuild'], { env: server.env })).toMatchObject({ code: 0 });
    await expectToVerify(server.env);
  });
});

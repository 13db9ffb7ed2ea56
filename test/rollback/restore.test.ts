import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  createDatabase,
  createTopic,
  newCustomer,
  postgresFolder,
  runCli,
  sql,
  startPostgres,
  startServer,
  waitFor,
  type Customer,
  type Env,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { logFile, restored, rollbacksOf } from './scene.js';

const NEW_SECRET = 'a-secret-from-the-lost-time-0123456789';
const UNTIL = new Date(Date.now() + 86_400_000).toISOString();
const NAMES = [
  'plain',
  'closed',
  'deleted',
  'disabled',
  'enabledAgain',
  'erased',
  'rotated',
  'moved',
  'overlap',
  'filtered',
  'paused',
] as const;

describe.skipIf(lacks('own-postgres', 'kafka', 'pg_basebackup'))('a point-in-time restore, as the manual says', () => {
  const of = {} as Record<(typeof NAMES)[number] | 'born' | 'bornAndClosed', Customer>;
  const endpoints = new Map<Customer, string>();
  let topic: Awaited<ReturnType<typeof createTopic>>;
  let key: { id: string; key: string };
  let env: Env;
  let log: string;
  let plan: string;
  let server: Server;

  const lastPosition = async () => (await sql(env.DATABASE_URL!, 'SELECT position FROM event_counter'))[0].position;
  const ownUrl = (customer: Customer, jobId: string) => customer.job(jobId, { webhook_url: customer.receiver.url });

  beforeAll(async () => {
    const wal = postgresFolder();
    const postgres = await startPostgres({ settings: { archive_mode: 'on', archive_command: `cp %p ${wal}/%f` } });
    const database = await createDatabase(postgres.url);
    const copy = await postgres.baseBackup(
      {
        archive_mode: 'off',
        restore_command: `cp ${wal}/%f %p`,
        recovery_target_name: 'the point',
        recovery_target_action: 'promote',
      },
      'recovery',
    );
    topic = await createTopic();
    const first = await startServer({ env: { ...topic.env, DATABASE_URL: database.url } });
    for (const name of NAMES) {
      of[name] = await newCustomer(first, { endpoint: false });
      endpoints.set(of[name], `${of[name].path}/endpoints/${await of[name].addEndpoint()}`);
    }
    key = (await first.post('/v1/api-keys', { role: 'admin', name: 'leaked' })).body;
    await first.post(`${of.overlap.path}/secret/rotate`, {});
    await first.put(of.plain.path, { alert_emails: ['left@customer.example'] });
    await first.put(of.enabledAgain.path, { alert_emails: ['left@customer.example'], payload_retention: '1d' });
    const deliver = async (messages: unknown[], ...customers: Customer[]) => {
      await topic.produce(messages);
      await topic.consumed();
      for (const customer of customers) await customer.received();
    };
    await deliver([of.plain.job('job_before'), of.erased.job('job_before')], of.plain, of.erased);

    await database.query(`SELECT pg_create_restore_point('the point')`);
    [of.born, of.bornAndClosed] = [
      await newCustomer(first, { endpoint: false }),
      await newCustomer(first, { endpoint: false }),
    ];
    const all = Object.values(of);
    const rejected = { event: 'job.unknown', account_id: of.erased.id, data: {} };
    const after = all.map((customer) =>
      endpoints.has(customer) ? customer.job('job_after') : ownUrl(customer, 'job_after'),
    );
    await deliver([...after, rejected], ...all);
    const calls = [
      await first.delete(of.closed.path),
      await first.delete(of.bornAndClosed.path),
      await first.delete(endpoints.get(of.deleted)!),
      await first.patch(endpoints.get(of.disabled)!, { enabled: false }),
      await first.patch(endpoints.get(of.enabledAgain)!, { enabled: false }),
      await first.patch(endpoints.get(of.enabledAgain)!, { enabled: true }),
      await first.delete(`${of.erased.path}/payloads`),
      await first.post(`${of.rotated.path}/secret/rotate`, { secret: NEW_SECRET }),
      await first.patch(endpoints.get(of.moved)!, { url: `${of.moved.receiver.origin}/private-path` }),
      await first.delete(`${of.overlap.path}/secret/previous`),
      await first.delete(`/v1/api-keys/${key.id}`),
      await first.put(of.plain.path, { alert_emails: [] }),
      await first.put(of.enabledAgain.path, { alert_emails: ['new@customer.example'], payload_retention: 'keep' }),
      await first.patch(endpoints.get(of.filtered)!, { filter: { 'data.pages': { $gt: 100 } }, template: { a: 1 } }),
      await first.post(`${endpoints.get(of.paused)}/pause`, { until: UNTIL }),
      await first.post(`${of.moved.path}/pause`, { until: UNTIL }),
      await first.put('/v1/event-types/job.archived', { description: 'A job was archived.' }),
    ];
    expect(calls.filter(({ status }) => status >= 300)).toEqual([]);
    await first.stop();
    log = first.process.stdout;

    await postgres.stop();
    await copy.start();
    await waitFor(async () => !(await sql(copy.url, 'SELECT pg_is_in_recovery() AS standby'))[0].standby);
    env = { ...first.env, DATABASE_URL: Object.assign(new URL(database.url), { port: copy.port }).href };
    plan = await restored(env, '--dry-run', logFile(log));
  });

  it('has a log that holds neither the secret nor the URL', () => {
    expect(log).not.toMatch(new RegExp(`${NEW_SECRET}|private-path`));
  });

  it('changes nothing in a dry run', async () => {
    const before = await lastPosition();

    expect(await restored(env, '--dry-run')).toContain('No log was given');
    expect(plan).toContain(`close account ${of.closed.id}`);
    expect(await lastPosition()).toBe(before);
  });

  it('finds the same in logs that are wrapped, repeated and out of order', async () => {
    const lines = log.trimEnd().split('\n');
    const wrappers = [
      (line: string) => `webhooks-1  | ${line}`,
      (line: string) => `[pod/webhooks-0/serve] 2025-01-15T10:30:02.000000000Z ${line}`,
      (line: string) => JSON.stringify({ log: `${line}\n`, stream: 'stdout' }),
      (line: string) => `1736937002,"${line.replaceAll('"', '""')}"`,
    ];
    const wrapped = lines.map((line, n) => wrappers[n % wrappers.length]!(line)).reverse();
    const half = logFile(gzipSync(lines.slice(0, lines.length / 2).join('\n')), 'service.log.1.gz');
    const decisions = (output: string) => output.slice(output.indexOf('Would record'));

    expect(decisions(await restored(env, '--dry-run', half, logFile(wrapped.join('\r\n'))))).toBe(decisions(plan));
  });

  it('names a line that is cut short, or that another installation wrote', async () => {
    const closing = log.split('\n').find((line) => line.includes('account_closed') && line.includes(of.closed.id))!;
    const cut = logFile(`first line\n${closing.slice(0, closing.indexOf('pdfrelay-restore') + 60)}\n`);
    const { code, stdout, stderr } = await runCli(['restored', '--dry-run', cut], { env });

    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('the first in line 2') });
    expect(stdout).not.toContain('close account');
  });

  it('changes nothing in a database that does not verify', async () => {
    const flip = () => sql(env.DATABASE_URL!, 'UPDATE endpoints SET ordered = NOT ordered');
    const before = await lastPosition();
    await flip();
    const { code, stderr } = await runCli(['restored', logFile(log)], { env });
    await flip();

    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('does not verify') });
    expect(await lastPosition()).toBe(before);
  });

  it('lists what was lost and cannot be repeated, and is safe to run twice', async () => {
    const output = await restored(env, logFile(log));
    const position = await lastPosition();
    await restored(env, logFile(log));

    const [paused = '', alsoLost] = output.split('Also lost');
    const listed = Object.entries(of).filter(([, { id }]) => paused.includes(`  ${id}: the`));
    expect(listed.map(([name]) => name)).toEqual(['rotated', 'moved', 'filtered', 'born']);
    expect(paused).toMatch(/the event types or filter of ep_.*\n.*the kind or template of ep_/);
    expect(alsoLost).toContain(`${of.enabledAgain.id}: the alert addresses`);
    expect(alsoLost).toContain('the event type job.archived');
    expect(await lastPosition()).toBe(position);
  });

  it('then sends again what Kafka holds, except to what was withdrawn or paused', async () => {
    server = await startServer({ env });
    for (const customer of Object.values(of)) customer.api = server;
    await waitFor(async () => (await server.list('/v1/rejected-messages')).length === 1);
    for (const customer of [of.plain, of.enabledAgain, of.erased, of.overlap]) await customer.received();
    const isRepeated = ({ receiver }: Customer) =>
      receiver.requests.filter(({ json }) => json.data.job_id === 'job_after').length > 1;

    expect(Object.entries(of).flatMap(([name, customer]) => (isRepeated(customer) ? name : []))).toEqual([
      'plain',
      'enabledAgain',
      'erased',
      'overlap',
    ]);
    expect(await of.plain.receivedJobs()).toEqual(['job_after', 'job_after', 'job_before']);
    expect((await server.get('/v1/accounts', { key: key.key })).status).toBe(401);
    expect((await server.get(`${of.overlap.path}/secret`)).body.previous_expires_at).toBeNull();
    expect((await server.get(of.plain.path)).body.alert_emails).toEqual([]);
    expect((await server.get(of.enabledAgain.path)).body).toMatchObject({
      alert_emails: [],
      payload_retention: 'keep',
    });
    expect((await server.get(endpoints.get(of.paused)!)).body.paused_until).toBe(UNTIL);
    expect((await server.get(of.moved.path)).body).toMatchObject({ paused: true, paused_until: null });
    expect(await rollbacksOf(server)).toMatchObject([
      { offsets: [{ from_offset: '2' }], paused_accounts: [of.born.id, of.rotated.id, of.moved.id, of.filtered.id] },
    ]);
  });

  it('erases again, also what was read again, and nothing newer', async () => {
    await server.post('/v1/messages', of.erased.job('job_new'));
    await of.erased.received();
    const kept = async () =>
      (
        await server.query(
          'SELECT convert_from(body, $2) AS body FROM bodies JOIN messages m ON m.id = message_id WHERE account_id = $1',
          [of.erased.id, 'utf8'],
        )
      ).map(({ body }) => JSON.parse(body).data.job_id);

    await waitFor(async () => !(await kept()).includes('job_after'));
    await waitFor(async () => (await server.query('SELECT FROM rejected_messages WHERE raw IS NOT NULL')).length === 0);
    expect(await kept()).toEqual(['job_new']);
  });

  it('leaves alone, when it is run once more, what was resumed or enabled since', async () => {
    await server.post(`${of.moved.path}/resume`);
    await server.patch(endpoints.get(of.disabled)!, { enabled: true });
    await restored(env, logFile(log));

    expect((await server.get(of.moved.path)).body.paused).toBe(false);
    expect((await server.get(endpoints.get(of.disabled)!)).body.enabled).toBe(true);
    expect(await rollbacksOf(server)).toHaveLength(1);
  });
});

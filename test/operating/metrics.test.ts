import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { newArchive } from '../archive/scene.js';
import {
  createDatabase,
  createTopic,
  freePort,
  newCustomer,
  onCleanUp,
  scrape,
  startProxy,
  startServer,
  waitFor,
  type Samples,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { startCollector } from '../tracing/collector.js';

function reaches(server: Server, expected: Samples): Promise<void> {
  return expect.poll(() => scrape(server), { timeout: 60_000, interval: 250 }).toMatchObject(expected);
}

function metricsIn(path: string): string[] {
  const names = readFileSync(path, 'utf8').match(/\bpdfrelay_[a-z_]+/g) ?? [];
  return [...new Set(names)].sort();
}

/** A witness that answers 503, as AUDIT_WITNESSES lists it. */
async function witnessThatIsDown(): Promise<string> {
  const key = Buffer.concat([Buffer.of(4), Buffer.alloc(32, 1)]);
  const id = createHash('sha256').update('w.example\n').update(key).digest('hex').slice(0, 8);
  const receiver = await startReceiver(() => 503);
  onCleanUp(() => receiver.close());
  return `${receiver.origin} w.example+${id}+${key.toString('base64')}`;
}

describe.skipIf(lacks('postgres', 'kafka'))('a process in every role', () => {
  let server: Server;
  let topic: Awaited<ReturnType<typeof createTopic>>;

  beforeAll(async () => {
    topic = await createTopic({ partitions: 1 });
    const collector = await startCollector();
    const AUDIT_WITNESSES = await witnessThatIsDown();
    // No account has an alert address and nobody signs in, so neither of these is called.
    const mail = { SMTP_URL: `smtp://127.0.0.1:${await freePort()}`, MAIL_FROM: 'webhooks@pdfrelay.test' };
    const signIn = {
      OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`,
      OIDC_CLIENT_ID: 'webhooks',
      OIDC_CLIENT_SECRET: 'secret',
      OIDC_ROLES: 'admins=admin',
    };
    server = await startServer({
      env: {
        ...mail,
        ...signIn,
        ...newArchive().env,
        ...collector.env,
        ...topic.env,
        AUDIT_WITNESSES,
        RETRY_SCHEDULE: '10ms',
      },
    });
  });

  test('counts messages by outcome and attempts by result, and names no account, URL or job', async () => {
    const customer = await newCustomer(server, { script: ({ json }) => (json.data.job_id === 'job_bad' ? 500 : 200) });
    const good = customer.job('job_good');
    await server.post('/v1/messages', [good, good, {}, customer.job('job_lost', { account_id: 'acct_nowhere' })]);
    await customer.received();
    await topic.produce(['{', 'null', customer.job('job_bad')]);

    await reaches(server, {
      'messages_total{source="http",outcome="accepted"}': 1,
      'messages_total{source="http",outcome="duplicate"}': 1,
      'messages_total{source="http",outcome="rejected"}': 1,
      'messages_total{source="http",outcome="skipped"}': 1,
      'messages_total{source="kafka",outcome="accepted"}': 1,
      'messages_total{source="kafka",outcome="rejected"}': 2,
      'attempts_total{result="succeeded"}': 1,
      'attempts_total{result="http_status"}': 2,
      attempt_duration_seconds_count: 3,
      first_attempt_delay_seconds_count: 2,
      deliveries_failed_total: 1,
      endpoints_failing: 1,
      checkpoint_lag_events: 0,
      checkpoint_lag_seconds: 0,
      'dependency_up{part="kafka"}': 1,
      kafka_intake_enabled: 1,
      'witness_failing{witness="w.example"}': 1,
      'intake_gaps_total{reason="records_deleted"}': 0,
      [`kafka_consumer_lag{topic="${topic.env.KAFKA_TOPICS}",partition="0"}`]: 0,
    });
    expect((await server.get('/metrics')).body).not.toMatch(/acct_|job_|127\.0\.0\.1/);
  });

  test('has every metric that the rules and the runbook use, and exactly those that the manual lists', async () => {
    const { body } = await server.get<string>('/metrics');
    const real = [...body.matchAll(/^# TYPE (pdfrelay_\w+)/gm)].map(([, name]) => name).sort();
    expect(metricsIn('docs/monitoring.md')).toEqual(real);
    expect(real).toEqual(expect.arrayContaining([...metricsIn('deploy/alerts.yml'), ...metricsIn('docs/runbook.md')]));
  });

  test('shows a delivery whose secret does not decrypt as held', async () => {
    const customer = await newCustomer(server);
    await server.query(`UPDATE accounts SET secret = 'damaged' WHERE id = $1`, [customer.id]);
    await server.post('/v1/messages', customer.job('job_held'));
    await reaches(server, { deliveries_held: 1, 'queue_depth{state="waiting"}': 1 });
  });
});

describe.skipIf(lacks('postgres'))('a process that sends nothing', () => {
  let server: Server;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  const enqueue = (count: number): Promise<unknown> =>
    database.query(`
      INSERT INTO open_deliveries (id, message_id, endpoint_id, lane, due_at, manual, state, account_id, status, event, origin)
      SELECT gen_random_uuid(), gen_random_uuid(), gen_random_uuid(), md5((n % 3)::text)::uuid, now() - n * interval '1 hour', false, 'ready', '', '', '', ''
      FROM generate_series(1, ${count}) AS n`);

  beforeAll(async () => {
    database = await createDatabase();
    proxy = await startProxy(database.url);
    server = await startServer({ env: { DATABASE_URL: proxy.through(database.url), ROLES: 'ingest' } });
  });

  test('shows the depth of the queue, and the age of the oldest delivery in any lane', async () => {
    await reaches(server, { 'queue_depth{state="ready"}': 0, oldest_due_delivery_age_seconds: 0 });
    await enqueue(7);
    await reaches(server, { 'queue_depth{state="ready"}': 7, 'queue_depth{state="in_flight"}': 0 });
    expect(Math.floor(Number((await scrape(server)).oldest_due_delivery_age_seconds) / 3600)).toBe(7);
  });

  test("takes the depth of a long queue from Postgres's statistics", async () => {
    await enqueue(12_000);
    await database.query('ANALYZE open_deliveries');
    await reaches(server, { 'queue_depth{state="ready"}': 12_007 });
  });

  test.each(['refuse', 'freeze'] as const)('answers without stale figures when links to Postgres %s', async (fault) => {
    proxy[fault]();
    const samples = await waitFor(async () => {
      const all = await scrape(server);
      return all['dependency_up{part="database"}'] === 0 && all;
    });
    expect(Object.keys(samples).filter((name) => /queue|held|oldest|checkpoint/.test(name))).toEqual([]);
    proxy.restore();
    proxy.cut();
    await reaches(server, { 'dependency_up{part="database"}': 1, deliveries_held: 0 });
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Database } from '#platform';
import { loadSettings, withApplication } from '#server';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  createDatabase,
  deliversOne,
  newCustomer,
  onCleanUp,
  REPOSITORY,
  runCli,
  sql,
  startPgBouncer,
  startPostgres,
  startServer,
  TEST_ENV,
  waitFor,
  type Env,
  type Postgres,
  type Server,
  type TestDatabase,
} from '../harness/index.js';
import { archiveAll, newArchive } from '../archive/scene.js';
import { lacks } from '../harness/needs.js';

cleanUpAfterEachTest();

const UNUSUAL_DEFAULTS = [
  `DateStyle = 'SQL, DMY'`,
  `TimeZone = 'Asia/Kathmandu'`,
  'IntervalStyle = iso_8601',
  'bytea_output = escape',
  'extra_float_digits = -10',
  'client_encoding = LATIN1',
  'standard_conforming_strings = off',
  'array_nulls = off',
  'default_transaction_isolation = serializable',
  'synchronous_commit = off',
  `search_path = ''`,
  `lock_timeout = '1ms'`,
  `statement_timeout = '500ms'`,
];

/** Makes the service write to every table that it has. */
async function useEverything(server: Server): Promise<void> {
  const customer = await newCustomer(server, { endpoint: false, script: { status: 500, body: 'no' } });
  const endpoint = `${customer.path}/endpoints/${await customer.addEndpoint()}`;
  const items = Array.from({ length: 30 }, (_, i) => customer.job(`job_${i}`, { batch_size: 30 }, { batch_id: 'b' }));
  const statuses = async (replies: Promise<{ status: number }>[]) => (await Promise.all(replies)).map((r) => r.status);
  expect(await statuses(items.map((item) => server.post('/v1/messages', item)))).toEqual(items.map(() => 202));
  await waitFor(async () => (await server.list(`${customer.path}/deliveries?status=retrying`)).length === 31);

  customer.receiver.respond(200);
  const bulkRetry = await server.post(`${customer.path}/deliveries/retry`, { status: 'retrying' });
  expect(bulkRetry.body).toMatchObject({ count: 31 });
  await customer.received();

  const key = await server.post('/v1/api-keys', { role: 'auditor' });
  const changes = await statuses([
    server.delete(`/v1/api-keys/${key.body.id}`),
    server.post(`${customer.path}/secret/rotate`),
    server.delete(endpoint),
    server.delete(`${customer.path}/payloads?before=2999-01-01`),
    server.get(`${customer.path}/stats`),
  ]);
  expect(changes.filter((status) => status >= 300)).toEqual([]);
  const { length } = await server.list('/v1/audit/events');
  await waitFor(async () => (await server.get('/v1/audit/checkpoint')).body.size >= length);

  expect(await runCli(['audit', 'verify'], { env: server.env })).toMatchObject({ code: 0 });
  expect(await runCli(['rebuild'], { env: server.env })).toMatchObject({ code: 0 });
  expect(server.logs.filter(({ level }) => level === 'error')).toEqual([]);
}

describe.skipIf(lacks('own-postgres', 'openssl'))('Postgres', () => {
  let certificates: Certificates;
  let postgres: Postgres;
  const asUser = (user: string, { url }: TestDatabase) => url.replace('postgres@', `${user}@`);

  beforeAll(async () => {
    certificates = createCertificates();
    onCleanUp(certificates.remove);
    const access = [
      'hostssl all remote all scram-sha-256',
      'host all remote all reject',
      'hostssl all plain all reject',
      'host all all all trust',
    ];
    postgres = await startPostgres({
      settings: { ssl: 'on' },
      files: {
        'server.crt': certificates.good.cert,
        'server.key': certificates.good.key,
        'pg_hba.conf': access.join('\n'),
      },
    });
    await sql(postgres.url, "CREATE ROLE remote LOGIN SUPERUSER PASSWORD 'p@ss/word'");
    await sql(
      postgres.url,
      'CREATE ROLE plain LOGIN SUPERUSER; CREATE ROLE owner LOGIN; CREATE ROLE pdfrelay_service LOGIN',
    );
  });

  describe('over TLS', () => {
    let url: string;
    beforeAll(async () => {
      url = `${asUser('remote:p%40ss%2Fword', await createDatabase(postgres.url))}?sslmode=verify-full`;
      url = url.replace('127.0.0.1', 'localhost');
    });

    it('serves with a private authority and a password', async () => {
      const server = await startServer({ env: { DATABASE_URL: `${url}&sslrootcert=${certificates.ca.certFile}` } });

      await deliversOne(server);

      const ofService = "FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename = 'remote'";
      expect(await sql(postgres.url, `SELECT DISTINCT ssl ${ofService}`)).toEqual([{ ssl: true }]);
      await server.stop();
    });

    it('takes the password from PGPASSWORD, as docker-compose.yml gives it', async () => {
      const DATABASE_URL = `${url.replace(':p%40ss%2Fword', '')}&sslrootcert=${certificates.ca.certFile}`;

      expect(await runCli(['migrate'], { env: { DATABASE_URL, PGPASSWORD: 'p@ss/word' } })).toMatchObject({ code: 0 });
    });

    it('uses TLS with no sslmode, and goes without only where the server admits no other way', async () => {
      const migrate = (DATABASE_URL: string) => runCli(['migrate'], { env: { DATABASE_URL } });

      expect(await migrate(url.replace(/\?.*/, ''))).toMatchObject({ code: 0 });
      expect(await migrate(url.replace('verify-full', 'disable'))).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('no encryption'),
      });
      expect(await migrate(asUser('plain', await createDatabase(postgres.url)))).toMatchObject({ code: 0 });
    });

    it("takes sslrootcert=system for the system's authorities", async () => {
      const env = { DATABASE_URL: `${url}&sslrootcert=system&channel_binding=require` };

      expect((await runCli(['migrate'], { env })).stderr).toMatch(/^error: .*certificate/m);
      const trusting = await runCli(['migrate'], { env: { ...env, SSL_CERT_FILE: certificates.ca.certFile } });
      expect(trusting).toMatchObject({ code: 0, stderr: expect.stringContaining('channel_binding=require') });
    });

    it('stops the start when the certificate is not trusted, in one line and without the password', async () => {
      const { code, stderr } = await runCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL: url } });

      expect(code).toBe(1);
      expect(stderr).toMatch(/^.*DATABASE_URL.*certificate.*\n$/);
      expect(stderr).not.toContain('word');
    });
  });

  describe('with a role that has only the grants of deploy/grants.sql', () => {
    let database: TestDatabase;
    let env: Record<string, string>;
    beforeAll(async () => {
      database = await createDatabase(postgres.url);
      await database.query(
        `ALTER DATABASE ${database.name} OWNER TO owner; REVOKE CREATE ON SCHEMA public FROM PUBLIC`,
      );
      await database.query('GRANT CREATE ON SCHEMA public TO owner');
      env = { ...TEST_ENV, DATABASE_URL: asUser('pdfrelay_service', database), MIGRATE_ON_START: 'false' };
    });

    it.each(['false', 'true'])('says to run migrate first, with MIGRATE_ON_START=%s', async (MIGRATE_ON_START) => {
      const { code, stderr } = await runCli(['serve'], { env: { ...env, MIGRATE_ON_START } });

      expect(code).toBe(1);
      expect(stderr).toContain('pdfrelay-webhooks migrate');
    });

    it('does all its work once the owner has migrated, and cannot change history', async () => {
      const ownerUrl = asUser('owner', database);
      expect(await runCli(['migrate'], { env: { DATABASE_URL: ownerUrl } })).toMatchObject({ code: 0 });
      await sql(ownerUrl, readFileSync(join(REPOSITORY, 'deploy/grants.sql'), 'utf8'));
      const server = await startServer({ env: { ...env, ...newArchive().env } });

      await useEverything(server);
      expect(await archiveAll(server)).toMatch(/removed [1-9]/);

      for (const statement of [
        "UPDATE events SET actor = 'nobody'",
        'DELETE FROM events',
        'SET pdfrelay.deleting_archived = on; DELETE FROM events',
        'UPDATE event_segments SET last_position = 1000000',
        'TRUNCATE events',
        'ALTER TABLE events DISABLE TRIGGER USER',
        'DROP TABLE events',
        'DELETE FROM migrations',
      ]) {
        await expect(server.query(statement), statement).rejects.toMatchObject({ code: '42501' });
      }
      await server.stop();
    });
  });

  it('takes back what default privileges give the public, and names other roles without touching them', async () => {
    const database = await createDatabase(postgres.url);
    await database.query(`
      CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE reporting;
      ${['TABLES', 'SEQUENCES', 'FUNCTIONS']
        .map((kind) => `ALTER DEFAULT PRIVILEGES GRANT ALL ON ${kind} TO PUBLIC, anon, authenticated, reporting;`)
        .join('')}
      CREATE TABLE of_another_application ()`);
    const openTo = async (role: string) => {
      const rows = await database.query(
        `SELECT relname AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'v', 'S')
           AND has_table_privilege($1, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')
         UNION ALL SELECT proname FROM pg_proc WHERE prosecdef AND has_function_privilege($1, oid, 'EXECUTE')`,
        [role],
      );
      return rows.map(({ name }) => name);
    };
    const env = { DATABASE_URL: database.url };

    await (await startServer({ env })).stop();
    for (const role of ['anon', 'authenticated']) expect(await openTo(role)).toEqual(['of_another_application']);
    expect(await openTo('reporting')).toEqual(expect.arrayContaining(['events', 'delete_archived_events']));

    // A restore makes the tables anew, with no migration pending.
    await database.query('GRANT SELECT ON events TO anon');
    expect((await runCli(['migrate'], { env })).stderr).toMatch(/^Revoked .* from anon\n.*tables: reporting\n$/);
    expect(await openTo('anon')).toEqual(['of_another_application']);
  });

  it('keeps to the schema that its URL names, and stops where the tables are in another', async () => {
    const database = await createDatabase(postgres.url);
    const server = await startServer({ env: { DATABASE_URL: `${database.url}?schema=Web%20hooks` } });
    await useEverything(server);
    await server.stop();

    for (const query of ['', '?schema=hooks']) {
      expect(await runCli(['migrate'], { env: { DATABASE_URL: database.url + query } })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('tables are in "Web hooks": give it schema=Web%20hooks'),
      });
    }
    const used = `SELECT DISTINCT schemaname FROM pg_stat_user_tables`;
    expect(await database.query(used)).toEqual([{ schemaname: 'Web hooks' }]);
  });

  it('refuses UPDATE, DELETE and TRUNCATE on the events to a superuser too', async () => {
    const server = await startServer({ env: { DATABASE_URL: (await createDatabase(postgres.url)).url } });
    await deliversOne(server);
    await server.stop();
    const before = await server.query('SELECT * FROM events ORDER BY position');

    for (const statement of ["UPDATE events SET actor = 'nobody'", 'DELETE FROM events', 'TRUNCATE events']) {
      await expect(server.query(statement), statement).rejects.toThrow(/append-only/);
    }

    expect(before).not.toEqual([]);
    expect(await server.query('SELECT * FROM events ORDER BY position')).toEqual(before);
  });

  describe('whose defaults are all unusual', () => {
    async function createUnusualDatabase(): Promise<TestDatabase> {
      const database = await createDatabase(postgres.url);
      await database.query(UNUSUAL_DEFAULTS.map((each) => `ALTER DATABASE ${database.name} SET ${each}`).join(';'));
      return database;
    }

    /** What a read and a transaction run under, one after the other on the same connection. */
    async function expectOwnSettings(env: Env): Promise<void> {
      const show = `SELECT current_setting('transaction_isolation') AS isolation, current_setting('TimeZone') AS zone,
        current_setting('statement_timeout') AS timeout, current_setting('synchronous_commit') AS commit,
        current_setting('enable_seqscan') AS seqscan, 0.1::float8 + 0.2 AS sum, '\\x00ff'::bytea AS bytes,
        '2025-02-01 00:00'::timestamptz AS time, interval '1 day'::text AS day, 'é€' AS text`;
      const expected = {
        ...{ isolation: 'read committed', zone: 'UTC', timeout: '10s', commit: 'on', sum: 0.1 + 0.2 },
        ...{ bytes: Buffer.from([0, 255]), time: new Date('2025-02-01Z'), day: '1 day', text: 'é€' },
      };
      await withApplication(loadSettings({ ...env, LOG_LEVEL: 'silent' }), async (app) => {
        const database = app.get(Database);
        const rolledBack = () => database.transaction(() => Promise.reject(new Error('no'))).catch(() => undefined);
        expect(await database.read(({ manager }) => manager.query(show))).toEqual([{ ...expected, seqscan: 'on' }]);
        await rolledBack();
        expect(await database.run({ text: show })).toEqual([{ ...expected, seqscan: 'off' }]);
        expect(await database.read((session) => session.query(show))).toEqual([{ ...expected, seqscan: 'on' }]);
      });
    }

    it('migrates and does all its work', async () => {
      const server = await startServer({ env: { DATABASE_URL: (await createUnusualDatabase()).url } });

      await useEverything(server);
      await expectOwnSettings(server.env);
      await server.stop();
    });

    it.skipIf(lacks('pgbouncer'))(
      'does so through PgBouncer in transaction mode, and leaves no setting there',
      async () => {
        const database = await createUnusualDatabase();
        const DATABASE_URL = await startPgBouncer(database.url);
        const server = await startServer({ env: { DATABASE_URL } });

        await useEverything(server);
        await expectOwnSettings(server.env);
        for (let n = 0; n < 3; n++)
          expect(await server.query('SHOW bytea_output')).toEqual([{ bytea_output: 'escape' }]);

        // PgBouncer's own connections keep a read-only default after it is taken away, unless they are closed.
        await sql(postgres.url, `ALTER DATABASE ${database.name} SET default_transaction_read_only = on`);
        await sql(postgres.url, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [
          database.name,
        ]);
        await waitFor(
          async () => (await server.get('/health/ready')).status === 503 && /read-only/.test(server.process.stdout),
        );
        await sql(postgres.url, `ALTER DATABASE ${database.name} RESET default_transaction_read_only`);
        await waitFor(async () => (await server.get('/health/ready')).status === 200);
        await server.stop();
      },
    );
  });
});

import { chownSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import {
  Child,
  createDatabase,
  deliversOne,
  freePort,
  newCustomer,
  onCleanUp,
  programPath,
  REPOSITORY,
  runCli,
  sql,
  startPostgres,
  startServer,
  temporaryFolder,
  TEST_ENV,
  unprivilegedUser,
  waitFor,
  type Postgres,
  type Server,
  type TestDatabase,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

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
  expect(bulkRetry.body).toEqual({ count: 31 });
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
    const access = ['hostssl all remote all scram-sha-256', 'host all remote all reject', 'host all all all trust'];
    postgres = await startPostgres({
      settings: { ssl: 'on' },
      files: {
        'server.crt': certificates.good.cert,
        'server.key': certificates.good.key,
        'pg_hba.conf': access.join('\n'),
      },
    });
    await sql(postgres.url, "CREATE ROLE remote LOGIN SUPERUSER PASSWORD 'p@ss/word'");
    await sql(postgres.url, 'CREATE ROLE owner LOGIN; CREATE ROLE pdfrelay_service LOGIN');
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
      const server = await startServer({ env });

      await useEverything(server);

      for (const statement of [
        "UPDATE events SET actor = 'nobody'",
        'DELETE FROM events',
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

  it.skipIf(lacks('pgbouncer'))('migrates and does all its work through PgBouncer in transaction mode', async () => {
    const [database, port, folder] = [await createDatabase(postgres.url), await freePort(), temporaryFolder('pooler')];
    const configuration = `[databases]
* = host=127.0.0.1 port=${postgres.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`;
    writeFileSync(join(folder, 'pgbouncer.ini'), configuration);
    const user = unprivilegedUser();
    if (user) chownSync(folder, user.uid, user.gid);
    const DATABASE_URL = database.url.replace(`:${postgres.port}`, `:${port}`);
    const pooler = new Child(programPath('pgbouncer'), ['pgbouncer.ini'], { ...user, cwd: folder });
    await pooler.waitUntil('accept connections', () => sql(DATABASE_URL, 'SELECT 1'));

    await useEverything(await startServer({ env: { DATABASE_URL, DATABASE_PREPARED_STATEMENTS: 'false' } }));
  });
});

import { beforeAll, describe, expect, it } from 'vitest';
import {
  createDatabase,
  freePort,
  makeSmallDisk,
  newCustomer,
  Server,
  spawnCli,
  sql,
  startPostgres,
  TEST_ENV,
  waitFor,
  waitForMetric,
  type Postgres,
  type SmallDisk,
  type TestDatabase,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { logged, publish, readinessBecomes } from './scene.js';

const GAUGE = 'dependency_up{part="database"}';

describe.skipIf(lacks('own-postgres', 'small-disk'))('a database that cannot take writes', () => {
  let disk: SmallDisk;
  let postgres: Postgres;
  let database: TestDatabase;
  let server: Server;

  const causeIsLogged = (cause: RegExp) =>
    waitFor(() => server.logs.some((line) => /the database/.test(line.msg) && cause.test(line.cause)), {
      what: `${cause} in the log`,
    });

  beforeAll(async () => {
    disk = await makeSmallDisk();
    postgres = await startPostgres({ disk });
    database = await createDatabase(postgres.url);
  });

  it('is waited for at the start, by a process that is alive and not ready', async () => {
    await postgres.stop();
    const env = { ...TEST_ENV, DATABASE_URL: database.url, PORT: String(await freePort()) };
    server = new Server(`http://127.0.0.1:${env.PORT}`, spawnCli(['serve'], { env }), env);

    await causeIsLogged(/ECONNREFUSED/);
    expect((await server.get('/health/live')).status).toBe(200);
    expect(await readinessBecomes(server, { database: 'down' })).toBe(503);
    const { status, headers, body } = await server.post('/v1/messages', { padding: 'x'.repeat(1_000_000) });
    expect([status, headers.get('retry-after'), body.status]).toEqual([503, '2', 503]);

    await postgres.restartAsStandby();
    await causeIsLogged(/standby/);
    disk.fill();
    await postgres.promote();
    await causeIsLogged(/No space left on device/);
    disk.free();

    await logged(server, 'listening');
    expect(await readinessBecomes(server, { database: 'up' })).toBe(200);
  });

  const troubles = {
    'a full disk': { cause: /No space left on device/, begin: () => disk.fill(), end: () => disk.free() },
    'a standby': { cause: /standby/, begin: () => postgres.restartAsStandby(), end: () => postgres.promote() },
    'a read-only server': {
      cause: /default_transaction_read_only/,
      begin: () => postgres.setReadOnly(true),
      end: () => postgres.setReadOnly(false),
    },
    // Unlike the server's setting, this one stays with each session that began under it.
    'a read-only database': {
      cause: /default_transaction_read_only/,
      begin: async () => {
        await sql(postgres.url, `ALTER DATABASE ${database.name} SET default_transaction_read_only = on`);
        await postgres.restart();
      },
      end: () => sql(postgres.url, `ALTER DATABASE ${database.name} RESET default_transaction_read_only`),
    },
  };

  it.each(Object.entries(troubles))(
    '%s is logged unasked, is not ready, and heals',
    async (_, { cause, begin, end }) => {
      const customer = await newCustomer(server);
      const linesBefore = server.logs.length;

      await begin();
      await waitFor(() =>
        server.logs
          .slice(linesBefore)
          .some((line) => line.msg === 'the database cannot take writes' && cause.test(line.cause)),
      );
      expect(await readinessBecomes(server, { database: 'down' })).toBe(503);
      await waitForMetric(server, GAUGE, 0);

      await end();
      expect(await readinessBecomes(server, { database: 'up' })).toBe(200);
      await waitForMetric(server, GAUGE, 1);
      await publish(customer, 'job_after');
      expect(await customer.receivedJobs()).toEqual(['job_after']);
    },
  );
});

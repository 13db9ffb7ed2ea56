import { once } from 'node:events';
import { connect as connectTcp, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { describe, it } from 'vitest';
import { Database } from '#platform';
import { loadSettings, withApplication } from '#server';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  TEST_ENV,
  connect,
  createDatabase,
  deliversOne,
  freePort,
  newCustomer,
  onCleanUp,
  startPgBouncer,
  startPostgres,
  startProxy,
  startServer,
  waitFor,
  withDeadlines,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { TRANSACTIONS, trapCommit } from './commit-trap.js';
import { blockedBackends, logged, outcomes, publish, readinessBecomes, setScene } from './scene.js';

cleanUpAfterEachTest();

const READY_FOR_QUERY = 'Z\0\0\0\x05I';
/** An ErrorResponse of 28 bytes: FATAL, admin_shutdown. */
const TERMINATED = Buffer.from('E\0\0\0\x1cSFATAL\0C57P01\0Mgoodbye\0\0');

describe.skipIf(lacks('postgres', 'own-postgres'))('trouble with Postgres', () => {
  it('a link that freezes without closing is dropped, and work resumes on a new one', async ({ expect }) => {
    const { link, server, customer } = await setScene(withDeadlines({ QUERY_DEADLINE_MS: 4000 }));
    await Promise.all(['job_1', 'job_2'].map((jobId) => publish(customer, jobId)));
    await customer.received();

    link.freeze();
    const refused = server.post('/v1/messages', customer.job('job_3'));
    expect(await readinessBecomes(server, { database: 'down' })).toBe(503);
    expect((await refused).status).toBe(503);
    // New connections work again, but the old ones stay silent for good.
    const silent = link.links;
    link.restore();
    silent.forEach((each) => each.freeze());
    await publish(customer, 'job_3');

    expect(await customer.receivedJobs()).toEqual(['job_1', 'job_2', 'job_3']);
  });

  it('a crash that outlasts a lease shows in readiness and 503s, and costs no attempt', async ({ expect }) => {
    const postgres = await startPostgres();
    const { server, customer } = await setScene({ REQUEST_TIMEOUT: '5s' }, postgres.url);
    let stopped: Promise<void> | undefined;
    customer.receiver.respond(() => {
      stopped ??= postgres.stop('immediate');
      return 'drip-body';
    });
    await publish(customer, 'job_in_flight');
    const [request] = await customer.receiver.waitFor(1);
    await stopped;

    expect(await readinessBecomes(server, { database: 'down' })).toBe(503);
    expect((await server.get('/health/live')).status).toBe(200);
    for (const { status, headers } of [
      await server.post('/v1/messages', customer.job('job_refused')),
      await server.get(`${customer.path}/deliveries`),
    ]) {
      expect([status, headers.get('retry-after')]).toEqual([503, '2']);
    }
    await waitFor(() => Date.now() > (request?.receivedAt ?? 0) + 15_000, { what: 'the lease to run out' });
    await postgres.start();
    expect(await readinessBecomes(server, { database: 'up' })).toBe(200);
    await publish(customer, 'job_after');

    expect(await outcomes(customer)).toEqual({ job_in_flight: ['succeeded'], job_after: ['succeeded'] });
    expect(customer.receiver.requests).toHaveLength(2);
  });

  it('a cut between COMMIT and its answer loses nothing and doubles nothing', async ({ expect }) => {
    const { database, link, server, customer } = await setScene({ REQUEST_TIMEOUT: '5s' });
    const cutOnceCommitted = async (marker: string, isCommitted: string): Promise<void> => {
      const trapped = await trapCommit(link, marker);
      await waitFor(async () => (await database.query(isCommitted)).length > 0, { what: isCommitted });
      trapped?.cut();
    };

    const intakeCut = cutOnceCommitted(TRANSACTIONS.intake, 'SELECT FROM messages');
    expect((await server.post('/v1/messages', customer.job('job_intake'))).status).toBe(503);
    await intakeCut;
    expect(await publish(customer, 'job_intake')).toMatchObject({ status: 'duplicate' });
    await customer.received();

    const succeeded = `SELECT FROM finished_deliveries JOIN messages USING (id) WHERE job_id = 'job_result'`;
    await Promise.all([cutOnceCommitted(TRANSACTIONS.result, succeeded), publish(customer, 'job_result')]);
    await logged(server, 'results wait for the database');

    const leased = 'SELECT FROM open_deliveries WHERE lease_token IS NOT NULL';
    // A delivery behind a rate limit always takes a claim of its own.
    const [endpoint] = await server.list(`${customer.path}/endpoints`);
    await server.patch(`${customer.path}/endpoints/${endpoint.id}`, { rate_limit: 100 });
    // The first claim after a change finds its route outdated, and leases nothing.
    await publish(customer, 'job_paced');
    await outcomes(customer);
    await Promise.all([
      cutOnceCommitted(TRANSACTIONS.claim, `${leased} AND state = 'ready'`),
      publish(customer, 'job_claim'),
    ]);

    expect(await outcomes(customer)).toEqual({
      job_intake: ['succeeded'],
      job_result: ['succeeded'],
      job_paced: ['succeeded'],
      job_claim: ['abandoned', 'succeeded'],
    });
    expect(await customer.receivedJobs()).toEqual(['job_claim', 'job_intake', 'job_paced', 'job_result']);
  });

  it('a delivery that was born leased in a COMMIT with no answer is abandoned, and then sent once', async ({
    expect,
  }) => {
    const { database, link, customer } = await setScene({ REQUEST_TIMEOUT: '5s' });
    let jobId = '';
    let isTrapped = false;
    const cut = trapCommit(link, TRANSACTIONS.birth).then(async (trapped) => {
      isTrapped = true;
      await waitFor(async () => (await database.query('SELECT FROM messages WHERE job_id = $1', [jobId])).length > 0);
      trapped?.cut();
    });

    // The first deliveries of a lane take a claim, until the dispatcher knows its route.
    for (let n = 1; !isTrapped; n++) {
      await publish(customer, (jobId = `job_${n}`));
      await customer.received();
    }
    await cut;

    expect((await outcomes(customer))[jobId]).toEqual(['abandoned', 'succeeded']);
    expect((await customer.receivedJobs()).filter((id) => id === jobId)).toHaveLength(1);
  });

  it.skipIf(lacks('pgbouncer'))(
    'a link that dies in mid-statement does not keep its locks for ever',
    async ({ expect }) => {
      // Through a pooler a statement is several messages, and between them no timeout of Postgres's own can end the session.
      const database = await createDatabase();
      const link = await startProxy(database.url);
      const server = await startServer({ env: { DATABASE_URL: await startPgBouncer(link.through(database.url)) } });
      const customer = await newCustomer(server);
      link.onData = (each, chunk) => {
        if (!chunk.includes('xxxxxxxx')) return;
        link.onData = undefined;
        each.freeze();
      };
      const large = ['job_1', 'job_2', 'job_3'].map((jobId) => customer.job(jobId, {}, { text: 'x'.repeat(100_000) }));
      const interrupted = server.post('/v1/messages', large);
      const stuck = `
      SELECT FROM pg_stat_activity WHERE datname = current_database()
      AND state = 'active' AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL`;
      await waitFor(async () => (await database.query(stuck)).length > 0);

      expect(await publish(customer, 'job_1')).toMatchObject({ status: 'accepted' });
      expect((await interrupted).status).toBe(503);
      expect(await customer.receivedJobs()).toEqual(['job_1']);
    },
  );

  it('a backend that is terminated, in mid-transaction or idle, does not end the process', async ({ expect }) => {
    const { database, server, customer } = await setScene();
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK open_deliveries IN SHARE MODE');
    const interrupted = server.post('/v1/messages', customer.job('job_1'));
    await database.query('SELECT pg_terminate_backend(unnest($1::int[]))', [await blockedBackends(database)]);
    expect((await interrupted).status).toBe(503);
    await blocker.query('ROLLBACK');
    expect(await publish(customer, 'job_1')).toMatchObject({ status: 'accepted' });
    await customer.received();

    await waitFor(async () => {
      await database.query(`
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'pdfrelay-webhooks' AND state = 'idle'`);
      return server.logs.some(({ msg }) => msg === 'an idle database connection broke');
    });
    await publish(customer, 'job_2');

    expect(await customer.receivedJobs()).toEqual(['job_1', 'job_2']);
  });

  it('a backend that is terminated in the instant it has connected does not end the process', async ({ expect }) => {
    const database = await createDatabase();
    const { hostname: host, port } = new URL(database.url);
    let isArmed = false;
    // Puts Postgres's farewell in the same packet as the end of its greeting.
    const relay = createServer((client) => {
      const upstream = connectTcp({ host, port: Number(port) }).on('close', () => client.end());
      let isGreeting = true;
      pipeline(client, upstream, () => upstream.destroy());
      upstream.on('data', (chunk: Buffer) => {
        const endsGreeting = isGreeting && chunk.includes(READY_FOR_QUERY);
        if (endsGreeting) isGreeting = false;
        if (!endsGreeting || !isArmed) return void client.write(chunk);
        isArmed = false;
        client.end(Buffer.concat([chunk, TERMINATED]));
      });
    });
    const relayPort = await freePort();
    onCleanUp(() => relay.close());
    await once(relay.listen(relayPort, '127.0.0.1'), 'listening');
    const link = await startProxy(relayPort);
    const server = await startServer({ env: { DATABASE_URL: link.through(database.url) } });

    isArmed = true;
    link.cut();
    await waitFor(() => !isArmed);

    expect(await readinessBecomes(server, { database: 'up' })).toBe(200);
  });

  it('fifty reads that wait are all answered, and keep no other statement from a connection', async ({ expect }) => {
    const { url } = await createDatabase();
    const blocker = await connect(url);
    await withApplication(loadSettings({ ...TEST_ENV, DATABASE_URL: url, LOG_LEVEL: 'silent' }), async (app) => {
      const database = app.get(Database);
      await blocker.query('SELECT pg_advisory_lock(1)');
      const read = () => database.read((session) => session.query('SELECT pg_advisory_xact_lock_shared(1)'));
      const reads = Promise.all(Array.from({ length: 50 }, read));

      expect(await database.run({ text: 'SELECT 1 AS one' })).toEqual([{ one: 1 }]);
      await blocker.query('SELECT pg_advisory_unlock(1)');
      expect(await reads).toHaveLength(50);
    });
  });

  it('a secret that does not decrypt makes its deliveries wait visibly, and nobody else', async ({ expect }) => {
    const { database, server, customer } = await setScene(withDeadlines({ HOLD_MS: 1000 }));
    const flipBit = 'UPDATE accounts SET secret = set_bit(secret, 200, 1 - get_bit(secret, 200)) WHERE id = $1';
    await database.query(flipBit, [customer.id]);
    await publish(customer, 'job_1');

    const waiting = await waitFor(async () => (await customer.deliveries()).find((each) => each.waiting_reason));
    expect(waiting).toMatchObject({ status: 'pending', attempt_count: 0 });
    expect(waiting.waiting_reason).toContain('ENCRYPTION_KEY');
    const neighbour = await newCustomer(server);
    await publish(neighbour, 'job_2');
    expect(await neighbour.receivedJobs()).toEqual(['job_2']);

    await database.query(flipBit, [customer.id]);
    expect(await outcomes(customer)).toEqual({ job_1: ['succeeded'] });
    expect(await customer.deliveries()).toMatchObject([{ waiting_reason: null }]);
  });

  it('three servers that start on an empty database at once all come up, and one migrates', async ({ expect }) => {
    const env = { DATABASE_URL: (await createDatabase()).url };
    // The migrations' own lock, held until all three have found the database empty.
    const gate = await connect(env.DATABASE_URL);
    await gate.query(`SELECT pg_advisory_lock(x'70646672'::int)`);
    const starting = Promise.all([1, 2, 3].map(() => startServer({ env })));
    const queued = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    await waitFor(async () => (await gate.query(queued)).rowCount === 3, { timeoutMs: 120_000 });
    await gate.query('SELECT pg_advisory_unlock_all()');
    const servers = await starting;

    await Promise.all(servers.map(deliversOne));
    expect(servers.filter(({ logs }) => logs.some(({ migrated }) => migrated > 0))).toHaveLength(1);
  });
});

import { describe, it } from 'vitest';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import { connect, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, outcomes, publish, setScene } from './scene.js';

cleanUpAfterEachTest();

describe.skipIf(lacks('postgres'))('a process that freezes', () => {
  it('past its lease is taken over, and its late result changes nothing', async ({ expect }) => {
    const { database, server, customer, startAnother } = await setScene({ REQUEST_TIMEOUT: '5s' });
    customer.receiver.respond((_, index) => {
      if (index === 0) server.signal('SIGSTOP');
      return index === 0 ? 500 : 200;
    });
    await publish(customer, 'job_1');
    await customer.receiver.waitFor(1);
    customer.api = await startAnother();
    expect(await outcomes(customer)).toEqual({ job_1: ['abandoned', 'succeeded'] });
    const history = await database.query('SELECT * FROM events ORDER BY position');

    server.signal('SIGCONT');
    // Stopping saves every result that the process holds.
    expect((await server.stop()).code).toBe(0);

    expect(await database.query('SELECT * FROM events ORDER BY position')).toEqual(history);
    expect(await customer.deliveries()).toMatchObject([{ status: 'succeeded', attempt_count: 2 }]);
  });

  it('past the deadline of its requests blames no receiver for that', async ({ expect }) => {
    const { server, customer } = await setScene({ REQUEST_TIMEOUT: '5s', RETRY_SCHEDULE: '100ms' });
    customer.receiver.respond('hang');
    await server.post('/v1/messages', [customer.job('job_answered'), customer.job('job_unanswered')]);
    const requests = await customer.receiver.waitFor(2);
    server.signal('SIGSTOP');
    const frozenAt = Date.now();
    customer.receiver.respond(200);
    requests.find(({ json }) => json.data.job_id === 'job_answered')?.answer(200);
    await waitFor(() => Date.now() > frozenAt + 9000, { what: 'the deadline to pass' });
    server.signal('SIGCONT');

    expect(await outcomes(customer)).toEqual({
      job_answered: ['succeeded'],
      job_unanswered: ['abandoned', 'succeeded'],
    });
  });

  it('in mid-transaction loses its locks, and the others go on', async ({ expect }) => {
    const { database, server, customer, startAnother } = await setScene();
    const other = await startAnother();
    // The server gets as far as locking the item's batch, and is frozen before it hears so.
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK batches');
    const interrupted = server.post('/v1/messages', customer.job('job_1', {}, { batch_id: 'batch_1' }));
    const [backend] = await blockedBackends(database);
    server.signal('SIGSTOP');
    await blocker.query('ROLLBACK');
    const idle = `SELECT FROM pg_stat_activity WHERE pid = $1 AND state = 'idle in transaction'`;
    await waitFor(async () => (await database.query(idle, [backend])).length > 0);

    customer.api = other;
    expect(await publish(customer, 'job_1', { batch_id: 'batch_1' })).toMatchObject({ status: 'accepted' });
    await customer.received();
    server.signal('SIGCONT');

    expect((await interrupted).status).toBe(503);
    customer.api = server;
    await publish(customer, 'job_2');
    expect(await customer.receivedJobs()).toEqual(['job_1', 'job_2']);
  });

  // Only Linux lets Postgres time out a write that nobody reads.
  it.runIf(process.platform === 'linux')(
    'in mid-claim, with Postgres still sending, loses the claim',
    async ({ expect }) => {
      const { database, link, server, customer, startAnother } = await setScene({ ROLES: 'api' });
      const padding = 'x'.repeat(100_000);
      // A destination starts with four slots, so it takes many for one claim to outgrow the sockets' buffers.
      for (let account = 0; account < 5; account++) {
        const messages = Array.from({ length: 80 }, (_, n) => ({
          ...customer.job(`job_${account}_${n}`, { webhook_url: customer.receiver.url }, { padding }),
          account_id: `acct_${account}_${n >> 2}`,
        }));
        await server.post('/v1/messages', messages);
      }
      link.onData = (each, chunk, from) => {
        if (from === 'client' && chunk.includes('claim-due')) each.freeze();
      };
      const frozen = await startAnother({ ROLES: 'dispatch', DATABASE_URL: link.through(database.url) });
      const writing = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'ClientWrite'`;
      await waitFor(async () => (await database.query(writing)).length > 0);
      frozen.signal('SIGSTOP');

      await startAnother({ ROLES: 'dispatch' });
      expect(await customer.receiver.waitFor(400, undefined, 60_000)).toHaveLength(400);
    },
  );
});

import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  createDatabase,
  programPath,
  run,
  runCli,
  sql,
  startPostgres,
  startServer,
  temporaryFolder,
  waitFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { FORMAT_1, releasedCommand } from '../harness/released.js';
import { deliveryReaches, fileWith, freshCheckpoint, job, PUBLIC_KEY, publish, withCopy } from './scene.js';

cleanUpAfterEachTest();

describe.skipIf(lacks('postgres'))('history on a Postgres server', () => {
  it('hides nothing from a reader that follows `after` while eight writers commit, and two processes sign', async () => {
    const first = await startServer();
    const servers = [first, await startServer({ env: first.env })];
    let writing = true;
    const writers = Promise.all(
      Array.from({ length: 8 }, async (_, writer) => {
        for (let round = 0; round < 25; round++) {
          const jobs = Array.from({ length: 1 + ((round * 7 + writer) % 20) }, (_, i) =>
            job(`acct_${writer}`, `job_${round}_${i}`),
          );
          await publish(servers[writer % 2], jobs);
        }
      }),
    ).finally(() => (writing = false));

    const seen: number[] = [];
    for (let more = true; more;) {
      const wasWriting = writing;
      const { data } = (await first.get(`/v1/audit/events?after=${seen.at(-1) ?? 0}&limit=1000`)).body;
      seen.push(...data.map(({ position }: any) => position));
      more = wasWriting || data.length > 0;
    }
    await writers;
    const stored = await first.query('SELECT position::int FROM events ORDER BY 1');
    expect(seen).toEqual(stored.map(({ position }) => position));
    expect(seen.at(-1)).toBe(seen.length);

    await freshCheckpoint(first);
    expect(await runCli(['audit', 'verify'], { env: first.env })).toMatchObject({ code: 0 });
    expect(servers.flatMap(({ logs }) => logs).filter(({ level }) => level === 'error')).toEqual([]);
    await Promise.all(servers.map((server) => server.stop()));
  });

  it('that a release left unsigned is signed once, and only if its MAC verifies', async () => {
    const command = await releasedCommand(FORMAT_1);
    const { url } = await createDatabase();
    const unsigned = await startServer({ command, env: { DATABASE_URL: url, AUDIT_SIGNING_KEY: undefined } });
    await publish(unsigned, [job('acct_u', 'job_1')]);
    const before = await freshCheckpoint(unsigned);
    await unsigned.stop();
    const forged = await withCopy({ DATABASE_URL: url, AUDIT_PREVIOUS_KEY: 'none' });
    await sql(forged.DATABASE_URL, "UPDATE audit_checkpoint SET mac = 'AAAA'");

    const [signed, refusing] = await Promise.all([
      startServer({ env: { DATABASE_URL: url } }),
      startServer({ env: forged }),
    ]);
    await waitFor(async () => (await signed.get('/v1/audit/checkpoint')).body.public_key === PUBLIC_KEY);
    expect((await signed.get(`/v1/audit/proofs/consistency?from=0&to=${before.size}`)).body.root).toBe(before.root);
    expect(await signed.query('SELECT mac FROM audit_checkpoint')).toEqual([{ mac: null }]);
    await waitFor(() => refusing.logs.some(({ reason }) => String(reason).includes('no valid MAC')));
    expect((await refusing.get('/v1/audit/checkpoint')).body.public_key).toBeNull();
    await Promise.all([signed.stop(), refusing.stop()]);
  }, 300_000);
});

describe.skipIf(lacks('postgres', 'own-postgres', 'pg_dump', 'pg_restore'))(
  'a dump restored into a new cluster',
  () => {
    it('verifies, and goes on appending', async () => {
      const receiver = await startReceiver();
      const source = await startServer();
      await publish(
        source,
        Array.from({ length: 50 }, (_, i) => job('acct_d', `job_${i}`, { webhook_url: receiver.url })),
      );
      await waitFor(async () => (await source.query('SELECT FROM open_deliveries')).length === 0);
      await source.delete('/v1/accounts/acct_d/payloads');
      const kept = await freshCheckpoint(source);
      await source.stop();

      const dump = join(temporaryFolder('dump'), 'history.dump');
      await run(programPath('pg_dump'), ['--format=custom', '--file', dump, source.env.DATABASE_URL!]);
      const { url } = await createDatabase((await startPostgres({ settings: { timezone: 'Asia/Kathmandu' } })).url);
      await run(programPath('pg_restore'), ['--no-owner', '--exit-on-error', '--dbname', url, dump]);

      const restored = await startServer({ env: { DATABASE_URL: url } });
      const [{ delivery_ids }] = await publish(restored, [job('acct_d', 'job_new', { webhook_url: receiver.url })]);
      await deliveryReaches(restored, 'acct_d', delivery_ids[0], 'succeeded');
      await freshCheckpoint(restored);
      const { code, stdout } = await runCli(['audit', 'verify', '--checkpoint', fileWith(kept)], { env: restored.env });
      expect(stdout).toMatch(new RegExp(`^OK: ${kept.size + 2} events[^]*only grew`));
      expect(code).toBe(0);
      await restored.stop();
    });
  },
);

describe('history in the embedded database', () => {
  it('is erased, verified and rebuilt with the server stopped, under the key that was generated for it', async () => {
    const receiver = await startReceiver();
    const server = await startServer({ embedded: true, env: { AUDIT_SIGNING_KEY: undefined } });
    const [{ delivery_ids }] = await publish(server, [job('acct_e', 'job_1', { webhook_url: receiver.url })]);
    await deliveryReaches(server, 'acct_e', delivery_ids[0], 'succeeded');
    await server.delete('/v1/accounts/acct_e/payloads');
    const { public_key } = await freshCheckpoint(server);
    await server.stop();

    expect((await runCli(['rebuild'], { env: server.env })).stdout).toContain('Every row was right already');
    const { code, stdout } = await runCli(['audit', 'verify'], { env: server.env });
    expect(stdout).toContain('1 erased on record');
    expect(stdout).toContain(`Signed by ${public_key}`);
    expect(code).toBe(0);
  });

  it('is not made up where there is none', async () => {
    expect(await runCli(['audit', 'verify'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('There is no database'),
    });
  });
});

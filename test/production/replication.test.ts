import { beforeAll, describe, expect, it } from 'vitest';
import { archiveAll, expectToVerify, newArchive } from '../archive/scene.js';
import { createDatabase, deliversOne, runCli, startPostgres, startServer, waitFor } from '../harness/index.js';
import type { Postgres, TestDatabase } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_2, releasedCommand } from '../harness/released.js';
import { dump } from '../upgrade/dump.js';

const WITHOUT_KEY = `
  SELECT relname FROM pg_class AS c WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
    AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)`;
const STILL_COPYING = `SELECT FROM pg_subscription_rel WHERE srsubstate <> 'r'`;

describe.skipIf(lacks('own-postgres', 'git'))('a publication FOR ALL TABLES', () => {
  let postgres: Postgres;
  const newDatabase = () => createDatabase(postgres.url);
  beforeAll(async () => {
    postgres = await startPostgres({ settings: { wal_level: 'logical', wal_retrieve_retry_interval: '50ms' } });
  });

  /** Copies `source` to a new database, which follows it. Gives the function that ends that once the two are equal. */
  async function replicate(source: TestDatabase) {
    const copy = await newDatabase();
    await copy.query(await dump(source.url, '--schema-only'));
    await source.query('CREATE PUBLICATION everything FOR ALL TABLES');
    // Within one server, the subscription would wait for itself if it made its own slot.
    await source.query(`SELECT pg_create_logical_replication_slot($1, 'pgoutput')`, [copy.name]);
    await copy.query(`CREATE SUBSCRIPTION ${copy.name} CONNECTION '${source.url}' PUBLICATION everything
      WITH (create_slot = false)`);
    const rows = async ({ url }: TestDatabase) =>
      (await dump(url, '--data-only'))
        .split('\n')
        .filter((line) => !line.includes('setval'))
        .sort()
        .join('\n');
    return async () => {
      const expected = await rows(source);
      await waitFor(async () => (await rows(copy)) === expected, { what: 'the copy to have every row' });
      // Within one server, dropping it would deadlock with a table that is still making the slot for its first copy.
      await waitFor(async () => (await copy.query(STILL_COPYING)).length === 0);
      await copy.query(`DROP SUBSCRIPTION ${copy.name}`);
      return copy;
    };
  }

  it('lets the service archive and rebuild, and go on from the copy', async () => {
    const source = await newDatabase();
    const server = await startServer({ env: { DATABASE_URL: source.url, ...newArchive().env } });
    const cutOver = await replicate(source);
    const customer = await deliversOne(server);
    await archiveAll(server);
    await source.query(`UPDATE archived_stats SET weights[1] = 7`);
    expect(await runCli(['rebuild'], { env: server.env })).toMatchObject({ code: 0 });
    // Killed, it may leave changes that the statistics have yet to take in.
    await server.post('/v1/messages', customer.job('job_before'));
    await customer.received();
    await server.stop('SIGKILL');

    const copy = await cutOver();
    const moved = await startServer({ env: { ...server.env, DATABASE_URL: copy.url } });
    customer.api = moved;
    expect((await moved.post('/v1/messages', customer.job('job_after'))).status).toBe(202);

    expect(await customer.receivedJobs()).toEqual(['job_after', 'job_before', 'job_first']);
    await expectToVerify(moved.env);
    expect(await copy.query(WITHOUT_KEY)).toEqual([]);
    expect(await copy.query('SELECT sequencename FROM pg_sequences')).toEqual([{ sequencename: 'migrations_id_seq' }]);
  });

  it('leaves a copy that can be migrated, though the numbering of migrations was not copied', async () => {
    const source = await newDatabase();
    await runCli(['migrate'], { env: { DATABASE_URL: source.url }, command: await releasedCommand(FORMAT_2) });
    const copy = await (await replicate(source))();

    const exit = await runCli(['migrate'], { env: { DATABASE_URL: copy.url } });

    expect(exit).toMatchObject({ code: 0, stdout: expect.stringContaining('Applied') });
  });
});

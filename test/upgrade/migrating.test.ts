import { describe, it } from 'vitest';
import { Database } from '#platform';
import { loadSettings, migrate, withApplication } from '#server';
import { requireUsableServer } from '../../libs/platform/src/database/server-facts.js';
import { Api, connect, createDatabase, runCli, spawnCli, TEST_ENV, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const settingsFor = (DATABASE_URL: string) =>
  loadSettings({ DATABASE_URL, LOG_LEVEL: 'silent' }, { databaseOnly: true });

describe.skipIf(lacks('postgres'))('migrating', () => {
  it('shows signs of life past any timeout of the database, and after a kill starts afresh', async ({ expect }) => {
    const database = await createDatabase();
    // A migration that makes this table waits until the transaction that has made one of the same name ends.
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; CREATE TABLE events ()');
    await database.query(`
      ALTER DATABASE ${database.name} SET lock_timeout = '1ms';
      ALTER DATABASE ${database.name} SET statement_timeout = '2s'`);
    const env = { ...TEST_ENV, DATABASE_URL: database.url };
    const server = spawnCli(['serve'], { env });

    await server.waitForOutput(/"migration":"\w+","seconds":[1-9]\d*,"msg":"migration is still running"/);
    const [, url] = await server.waitForOutput(/"url":"([^"]+)"/);
    expect((await new Api(url).get('/health/live')).status).toBe(200);
    await server.stop('SIGKILL');

    const ofService = `SELECT FROM pg_stat_activity WHERE datname = $1 AND application_name = 'pdfrelay-webhooks'`;
    await waitFor(async () => (await database.query(ofService, [database.name])).length === 0);
    await blocker.query('ROLLBACK');
    expect(await database.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
    expect(await migrate(settingsFor(database.url))).toContain('CreateEncryptionCheck1798156800000');
  });

  it('stops at a schema that is newer than it knows', async ({ expect }) => {
    const database = await createDatabase();
    await migrate(settingsFor(database.url));
    await database.query(`INSERT INTO migrations (timestamp, name) VALUES (1, 'OfAnotherApplication1600000000000')`);
    expect(await migrate(settingsFor(database.url))).toEqual([]);
    await database.query(`INSERT INTO migrations (timestamp, name) VALUES (2, 'FromTheFuture4000000000000')`);

    expect(await runCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL: database.url } })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: .*schema is newer.*FromTheFuture4000000000000.*\n$/),
    });
  });

  it('keeps to the schema that has its tables when another comes first in the search path', async ({ expect }) => {
    const database = await createDatabase();
    await database.query(
      `CREATE SCHEMA "Web hooks"; ALTER DATABASE ${database.name} SET search_path = first, "Web hooks"`,
    );
    await migrate(settingsFor(database.url));
    await database.query('CREATE SCHEMA first; CREATE TABLE first.migrations (); CREATE TABLE first.events ()');

    expect(await migrate(settingsFor(database.url))).toEqual([]);
    const read = { text: 'SELECT position FROM events' };
    expect(await withApplication(settingsFor(database.url), (app) => app.get(Database).run(read))).toEqual([]);
  });

  it('refuses a Postgres that is too old', ({ expect }) => {
    expect(() => requireUsableServer({ version: 13, encoding: 'UTF8' })).toThrow('Postgres 14 or newer, not 13');
    expect(() => requireUsableServer({ version: 14, encoding: 'UTF8' })).not.toThrow();
  });
});

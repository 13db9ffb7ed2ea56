import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createDatabase, runCli, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from './dump.js';

describe.skipIf(lacks('postgres'))('the attempts that version 0.1.0 recorded', () => {
  it('are counted by the upgrade, and counted again by a rebuild', async () => {
    const database = await createDatabase();
    await database.query(readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8'));
    const server = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
    const [{ id }] = await server.list('/v1/accounts');
    const counted = async () =>
      (await server.get(`/v1/accounts/${id}/stats?since=2000-01-01&until=9000-01-01`)).body.attempts;
    const eventsOf = async (type: string) => (await server.list(`/v1/audit/events?type=${type}`)).length;
    const attempts = { succeeded: await eventsOf('AttemptSucceeded'), failed: await eventsOf('AttemptFailed') };
    expect(attempts.failed).toBeGreaterThan(attempts.succeeded);
    expect(await counted()).toEqual(attempts);

    await waitFor(async () => (await server.query('SELECT FROM stats_changes')).length === 0);
    await server.query('UPDATE delivery_stats SET first_attempts_failed = 0, later_attempts_succeeded = 7');
    const { env } = server;
    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('miscounts attempts'),
    });
    for (const { code } of await Promise.all([1, 2].map(() => runCli(['rebuild'], { env })))) expect(code).toBe(0);
    expect(await counted()).toEqual(attempts);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDatabase, runCli, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from '../upgrade/dump.js';

test.skipIf(lacks('postgres'))(
  'health of storage format 1 is carried over and completed, with no finding',
  async () => {
    const database = await createDatabase();
    await database.query(readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8'));
    // As its follower leaves it.
    await database.query(`
    UPDATE public.health_cursor SET position = (SELECT position FROM public.event_counter);
    INSERT INTO public.endpoint_health SELECT id, '2026-12-25T18:15:16.701Z', '2026-12-25T18:15:18.181Z', true, true FROM public.endpoints`);
    const server = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
    const { env } = server;
    expect(await server.query('SELECT exhausted, alerted FROM destination_health')).toEqual([
      { exhausted: true, alerted: true },
    ]);
    expect(await server.query('SELECT FROM cursors JOIN event_counter USING (position)')).toHaveLength(1);
    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({ code: 0 });

    // Nothing may be sent: the stored URL is no receiver of this test.
    const account = `/v1/accounts/${(await server.list('/v1/accounts'))[0].id}`;
    const [{ id }] = await server.list(`${account}/endpoints`);
    expect((await server.patch(`${account}/endpoints/${id}`, { enabled: false })).status).toBe(200);
    await startServer({ env: { ...env, ROLES: 'dispatch' } });
    await waitFor(async () => (await server.query('SELECT FROM health_incomplete')).length === 0);
    expect(await server.query('SELECT alerted FROM destination_health')).toEqual([{ alerted: true }]);
    expect(await runCli(['audit', 'verify'], { env })).toMatchObject({ code: 0 });
  },
);

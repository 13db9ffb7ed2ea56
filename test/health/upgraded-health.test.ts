import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDatabase, runCli, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from '../upgrade/dump.js';

test.skipIf(lacks('postgres'))('health of storage format 1 is completed by the upgrade, with no finding', async () => {
  const database = await createDatabase();
  await database.query(readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8'));
  // As its follower leaves it.
  await database.query(`
    UPDATE public.health_cursor SET position = (SELECT position FROM public.event_counter);
    INSERT INTO public.endpoint_health SELECT id, '2026-12-25T18:15:16.701Z', '2026-12-25T18:15:18.181Z', true, true FROM public.endpoints`);
  const server = await startServer({ env: { DATABASE_URL: database.url, ROLES: 'api' } });
  const { env } = server;
  expect(await server.query('SELECT exhausted, alerted, last_status_code FROM destination_health')).toEqual([
    { exhausted: true, alerted: true, last_status_code: 500 },
  ]);
  expect(await server.query('SELECT FROM cursors JOIN event_counter USING (position)')).toHaveLength(1);
  expect(await runCli(['audit', 'verify'], { env })).toMatchObject({ code: 0 });
});

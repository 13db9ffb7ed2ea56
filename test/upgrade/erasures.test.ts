import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createDatabase, runCli } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from './dump.js';

it.skipIf(lacks('postgres'))('an upgrade from 0.1.0 finds every erasure in history, page after page', async () => {
  const database = await createDatabase();
  await database.query(readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8'));
  await database.query(`
    INSERT INTO events (position, occurred_at, version, stream, type, account_id, actor, data)
    SELECT position + n, now(), 1, 'era_' || md5('era' || n), 'PayloadsErased', NULL, 'system',
      format('{"reason":"retention","message_ids":["msg_%s","rej_%s"]}', md5('msg' || n), md5('rej' || n))
    FROM event_counter, generate_series(1, 5000) AS n;
    UPDATE event_counter SET position = position + 5000`);

  expect(await runCli(['migrate'], { env: { DATABASE_URL: database.url } })).toMatchObject({ code: 0 });

  expect(await database.query('SELECT id, message_ids FROM erasures ORDER BY id')).toEqual(
    await database.query(`
      SELECT md5('era' || n)::uuid AS id, ARRAY[md5('msg' || n), md5('rej' || n)]::uuid[] AS message_ids
      FROM generate_series(1, 5000) AS n ORDER BY id`),
  );
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createDatabase, runCli } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from './dump.js';

it.skipIf(lacks('postgres'))('marks a test send that version 0.1.0 left due, and no other delivery', async () => {
  const database = await createDatabase();
  const dump = readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8');
  await database.query(dump.replace('"job_id":"pending","endpoint_id"', '"source":"test",$&'));

  expect(await runCli(['migrate'], { env: { DATABASE_URL: database.url } })).toMatchObject({ code: 0 });

  expect(await database.query('SELECT status, test_send FROM public.open_deliveries ORDER BY status')).toEqual([
    { status: 'pending', test_send: true },
    { status: 'retrying', test_send: null },
  ]);
});

import type pg from 'pg';
import { report, whole } from '../stage/report.js';
import type { Program } from '../stage/service.js';
import { compared, programs } from '../stage/side-by-side.js';
import { allSigned, allStored, type Stage } from '../stage/stage.js';
import { batches } from '../stage/workload.js';
import { ACCOUNTS } from './throughput.js';

const DELIVERIES = Number(process.env.BENCH_DELIVERIES ?? 50_000);
const BETWEEN_VACUUMS = 5000;

export async function reportStorage(database: pg.Client, when: string): Promise<number> {
  const { rows } = await database.query<{ name: string; bytes: number }>(`
    SELECT relname AS name, pg_total_relation_size(relid)::float8 / (SELECT count(*) FROM messages) AS bytes
    FROM pg_stat_user_tables ORDER BY 2 DESC`);
  const parts = rows.filter(({ bytes }) => bytes >= 10).map(({ name, bytes }) => `${name} ${whole(bytes)}`);
  const total = rows.reduce((sum, { bytes }) => sum + bytes, 0);
  report(`storage a delivery, ${when}`, `${whole(total)} bytes (${parts.join(', ')})`);
  return total;
}

/** In service, autovacuum frees the space of finished queue rows for the next ones. Here a VACUUM stands in for it. */
async function store(stage: Stage, program: Program, side: string): Promise<{ stored: number; logged: number }> {
  const installation = await stage.install({}, program);
  const { service, database } = installation;
  await service.addAccounts(ACCOUNTS, `${stage.origin}/ok`);
  const walPosition = async (): Promise<number> =>
    (await database.query("SELECT (pg_current_wal_lsn() - '0/0')::float8 AS bytes")).rows[0].bytes;
  const walBefore = await walPosition();
  let count = 0;
  for (; count < DELIVERIES; count += BETWEEN_VACUUMS) {
    const arrays = batches(ACCOUNTS, `stored ${count}`, BETWEEN_VACUUMS);
    await stage.rate(BETWEEN_VACUUMS, () => service.publish(arrays), allStored(database));
    await database.query('VACUUM');
  }
  await allSigned(database);
  const stored = await reportStorage(database, `${side}, after ${whole(count)}`);
  const logged = ((await walPosition()) - walBefore) / count;
  await stage.remove(installation);
  return { stored, logged };
}

export async function storage(stage: Stage): Promise<void> {
  const { now, released } = await programs();
  const sides = {
    released: [await store(stage, released, 'the release')],
    now: [await store(stage, now, 'this checkout')],
  };
  report(
    'bytes stored a delivery',
    compared(sides, (side) => side.stored, whole),
  );
  report(
    'bytes of write-ahead log a delivery',
    compared(sides, (side) => side.logged, whole),
  );
}

import { runCli } from '../../test/harness/index.js';
import { FORMAT_1, releasedCommand } from '../../test/harness/released.js';
import { report, whole } from '../stage/report.js';
import { allStored, type Stage } from '../stage/stage.js';
import { batches, now } from '../stage/workload.js';
import { ACCOUNTS } from './throughput.js';

const [DELIVERED, COPIES] = [20_000, 50];

/** Copy `n` of an id is that many minutes older. */
const shifted = (id: string): string =>
  `(lpad(to_hex(('x' || left(replace(${id}::text, '-', ''), 12))::bit(48)::bigint - n * 60000), 12, '0')
    || right(replace(${id}::text, '-', ''), 20))::uuid`;

/** The release would take minutes to deliver a million, so its rows are copied under other ids, the oldest first. */
const MULTIPLY = `
  CREATE TEMP TABLE copies AS SELECT n FROM generate_series(1, ${COPIES - 1}) AS n;
  CREATE TEMP TABLE d AS SELECT * FROM deliveries, copies;
  UPDATE d SET id = ${shifted('id')}, message_id = ${shifted('message_id')}, job_id = job_id || n;
  CREATE TEMP TABLE m AS SELECT * FROM messages, copies;
  UPDATE m SET id = ${shifted('id')}, dedup_key = gen_random_uuid(), job_id = job_id || n,
    delivery_ids = ARRAY[${shifted('delivery_ids[1]')}];
  ALTER TABLE d DROP n; INSERT INTO deliveries TABLE d;
  ALTER TABLE m DROP n; INSERT INTO messages TABLE m;
  INSERT INTO events
  SELECT (SELECT position FROM event_counter) + row_number() OVER (ORDER BY n DESC, events.position), occurred_at - n * interval '1 minute', version,
    'dlv_' || replace(${shifted('right(stream, 32)')}::text, '-', ''), type, account_id, actor, data
  FROM copies, events WHERE starts_with(stream, 'dlv_');
  UPDATE event_counter SET position = (SELECT max(position) FROM events);
  DROP TABLE d, m; ANALYZE`;

export async function upgrade(stage: Stage): Promise<void> {
  const { service, database, databaseUrl } = await stage.install({}, { command: await releasedCommand(FORMAT_1) });
  await service.addAccounts(ACCOUNTS, `${stage.origin}/ok`);
  await stage.rate(DELIVERED, () => service.publish(batches(ACCOUNTS, 'upgrade', DELIVERED)), allStored(database));
  await service.stop();
  await database.query(MULTIPLY);
  await database.query('CHECKPOINT');

  const start = now();
  const { code, stderr } = await runCli(['migrate'], { env: { DATABASE_URL: databaseUrl } });
  if (code !== 0) throw new Error(`migrate failed: ${stderr}`);
  report(`\`migrate\` on ${whole(DELIVERED * COPIES)} deliveries of ${FORMAT_1}`, `${whole((now() - start) / 1000)} s`);
  await stage.drop(databaseUrl);
}

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type pg from 'pg';
import { spawnCli, temporaryFolder, TEST_ENV } from '../../test/harness/index.js';
import { ms, percent, progress, report, whole } from '../stage/report.js';
import { Service } from '../stage/service.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { memoryMb } from '../stage/usage.js';
import { batches, median, now } from '../stage/workload.js';
import { ACCOUNTS, installWithAccounts, warmRate } from './throughput.js';

const DELIVERIES = Number(process.env.BENCH_DELIVERIES ?? 1_000_000);
const ROUND = { warmUp: 5000, count: 25_000 };
const ROUNDS = 3;

type Env = Record<string, string>;

async function one(database: pg.Client, query: string): Promise<number> {
  return Number((await database.query({ text: query, rowMode: 'array' })).rows[0]?.[0]);
}

const TABLE_BYTES = 'SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables';

/** At full speed the tree falls behind, and only signed events are archived. */
function allSigned(database: pg.Client): Promise<void> {
  const lag = 'SELECT position - size FROM event_counter, audit_checkpoint';
  return until(() => sleep(200).then(async () => (await one(database, lag)) === 0));
}

/** Delivery rates with nothing due and with the whole history due, in turn. */
async function throughputBeside(stage: Stage, database: pg.Client, env: Env): Promise<void> {
  const rates = { '365d': new Array<number>(), '1s': new Array<number>() };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [ARCHIVE_AFTER, own] of Object.entries(rates)) {
      const service = await Service.start({ ...env, ARCHIVE_AFTER });
      own.push(await warmRate(stage, service.pid, (arrays) => service.publish(arrays), allStored(database), ROUND));
      await allSigned(database);
      await service.stop();
    }
  }
  const [without, beside] = [median(rates['365d']), median(rates['1s'])];
  const written = whole(await one(database, 'SELECT max(last_position) FROM event_segments'));
  const removed = whole(await one(database, 'SELECT count(*) FROM archived_messages'));
  report(
    'deliveries a second beside the archiver',
    `${whole(beside)}, ${percent(beside / without)} of ${whole(without)}; it wrote ${written} events, and removed ${removed} messages`,
  );
}

async function archiveCommand(database: pg.Client, env: Env): Promise<void> {
  const count = await one(database, 'SELECT count(*) FROM messages');
  const start = now();
  const command = spawnCli(['archive'], { env: { ...TEST_ENV, ...env, ARCHIVE_AFTER: '1ms' } });
  let peak = 0;
  const sampler = setInterval(() => {
    if (existsSync(`/proc/${command.pid}`)) peak = memoryMb(command.pid ?? 0, 'VmHWM') || peak;
  }, 250);
  const { code, stdout, stderr } = await command.exited;
  clearInterval(sampler);
  if (code !== 0 || (await one(database, 'SELECT count(*) FROM messages')) > 0) throw new Error(stdout + stderr);
  report(
    `\`archive\` of ${whole(count)} deliveries`,
    `${whole(count / ((now() - start) / 1000))} a second, peak ${whole(peak)} MB`,
  );
}

/** Each is in another segment, so none is answered from memory. */
async function slowestReplay(database: pg.Client, env: Env): Promise<number> {
  const { rows } = await database.query(`
    SELECT DISTINCT ON (segment) encode(uuid_send(id), 'hex') AS id FROM archived_messages WHERE segment % 10 = 1 ORDER BY segment`);
  const service = await Service.start({ ...env, ARCHIVE_AFTER: '365d' });
  let slowest = 0;
  for (const { id } of rows) {
    const start = now();
    await service.request('GET', `/v1/audit/deliveries/dlv_${id}`);
    slowest = Math.max(slowest, now() - start);
  }
  await service.stop();
  return slowest;
}

export async function archive(stage: Stage): Promise<void> {
  const folder = temporaryFolder('archive');
  const { service, database, databaseUrl } = await installWithAccounts(stage);
  const env = { DATABASE_URL: databaseUrl, ARCHIVE_URL: pathToFileURL(folder).href };
  for (let left = DELIVERIES - 2 * ROUNDS * (ROUND.warmUp + ROUND.count); left > 0; left -= 50_000) {
    const count = Math.min(left, 50_000);
    await stage.rate(count, () => service.publish(batches(ACCOUNTS, `old ${left}`, count)), allStored(database));
  }
  await allSigned(database);
  await service.stop();
  progress('the history is in');

  await throughputBeside(stage, database, env);
  await archiveCommand(database, env);
  await database.query('VACUUM FULL');
  const count = await one(database, 'SELECT count(*) FROM archived_messages');
  const stored = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  report(
    'an archived delivery',
    `${whole((await one(database, TABLE_BYTES)) / count)} bytes in Postgres, ${whole(stored / count)} in the archive`,
  );
  report('the slowest replay of one', ms(await slowestReplay(database, env)));
  await stage.drop(databaseUrl);
}

/** A plain VACUUM after each 10,000 stands in for autovacuum, as in `storage`. */
export async function archiveSteady(stage: Stage): Promise<void> {
  const env = { ARCHIVE_URL: pathToFileURL(temporaryFolder('archive')).href, ARCHIVE_AFTER: '1s' };
  const installation = await installWithAccounts(stage, env);
  const { service, database } = installation;
  const sizes: number[] = [];
  for (let round = 0; round < 20; round++) {
    await stage.rate(10_000, () => service.publish(batches(ACCOUNTS, `steady ${round}`, 10_000)), allStored(database));
    await until(() => sleep(200).then(async () => (await one(database, 'SELECT count(*) FROM messages')) === 0));
    await database.query('VACUUM (TRUNCATE false)');
    sizes.push(await one(database, TABLE_BYTES));
  }
  const growth = ((sizes[19] ?? NaN) - (sizes[7] ?? NaN)) / 120_000;
  report('growth of the database under steady traffic, past `ARCHIVE_AFTER`', `${whole(growth)} bytes a delivery`);
  await stage.remove(installation);
}

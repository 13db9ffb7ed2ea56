import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type pg from 'pg';
import { SigningKey } from '../../libs/audit/src/checkpoint/signed-note.js';
import { EVENTS_A_BLOCK, Owners } from '../../libs/audit/src/statement/owners.js';
import type { DeliveryHistory, FoundMessages, Receipt } from '../../libs/client/src/resources.js';
import { newId } from '../../libs/platform/src/ids.js';
import { spawnCli, temporaryFolder, TEST_ENV } from '../../test/harness/index.js';
import { ms, percent, progress, report, whole } from '../stage/report.js';
import { Service } from '../stage/service.js';
import { allSigned, allStored, until, type Stage } from '../stage/stage.js';
import { memoryMb } from '../stage/usage.js';
import { batches, median, now } from '../stage/workload.js';
import { ACCOUNTS, installWithAccounts } from './throughput.js';

const DELIVERIES = Number(process.env.BENCH_DELIVERIES ?? 1_000_000);
const ROUNDS = 3;

type Env = Record<string, string>;

async function one(database: pg.Client, query: string): Promise<number> {
  return Number((await database.query({ text: query, rowMode: 'array' })).rows[0]?.[0]);
}

const TABLE_BYTES = 'SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables';

/** Beside traffic at full speed, one segment takes longer than a usual run. */
const DELIVERIES_BESIDE = 200_000;

/** Delivery rates with nothing due and with the whole history due, in turn. */
async function throughputBeside(stage: Stage, database: pg.Client, env: Env): Promise<void> {
  const rates = { '365d': new Array<number>(), '1s': new Array<number>() };
  const archived = (): Promise<number> => one(database, 'SELECT coalesce(max(last_position), 0) FROM event_segments');
  let written = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [ARCHIVE_AFTER, own] of Object.entries(rates)) {
      const service = await Service.start({ ...env, ARCHIVE_AFTER });
      const arrays = batches(ACCOUNTS, `beside ${round} ${ARCHIVE_AFTER}`, DELIVERIES_BESIDE);
      const before = await archived();
      own.push(await stage.rate(DELIVERIES_BESIDE, () => service.publish(arrays), allStored(database)));
      written += (await archived()) - before;
      // At full speed the tree falls behind, and only signed events are archived.
      await allSigned(database);
      await service.stop();
    }
  }
  const [without, beside] = [median(rates['365d']), median(rates['1s'])];
  if (written === 0) throw new Error('the archiver wrote nothing beside the traffic');
  report(
    'deliveries a second beside the archiver',
    `${whole(beside)}, ${percent(beside / without)} of ${whole(without)}; it wrote ${whole(written)} events meanwhile`,
  );
}

async function archiveCommand(database: pg.Client, env: Env): Promise<void> {
  const count = await one(database, 'SELECT count(*) FROM messages');
  const start = now();
  const command = spawnCli(['archive'], { env: { ...TEST_ENV, ...env, ARCHIVE_AFTER: '1ms' } });
  let peak = 0;
  const sampler = setInterval(() => {
    peak = memoryMb(command.pid ?? 0, 'VmHWM') || peak;
  }, 250);
  const { code, stdout, stderr } = await command.exited;
  clearInterval(sampler);
  if (code !== 0 || (await one(database, 'SELECT count(*) FROM messages')) > 0) throw new Error(stdout + stderr);
  report(
    `\`archive\` of ${whole(count)} deliveries`,
    `${whole(count / ((now() - start) / 1000))} a second, peak ${whole(peak)} MB`,
  );
}

/** The slowest of each kind of question. Each delivery is in another segment, so none is answered from memory. */
async function askAboutArchived(database: pg.Client, env: Env): Promise<void> {
  const sample = async (): Promise<string[]> => {
    const { rows } = await database.query(`
      SELECT DISTINCT ON (segment) encode(uuid_send(id), 'hex') AS id FROM archived_messages
      WHERE segment % 10 = 1 ORDER BY segment`);
    return rows.map(({ id }) => `dlv_${id}`);
  };
  let service = await Service.start({ ...env, ARCHIVE_AFTER: '365d' });
  const slowest = async <Answer>(
    what: string,
    paths: string[],
    isRight: (answer: Answer) => boolean,
  ): Promise<Answer[]> => {
    const [answers, times] = [new Array<Answer>(), new Array<number>()];
    for (const path of paths) {
      const start = now();
      answers.push(JSON.parse(await service.request('GET', path)));
      times.push(now() - start);
    }
    if (answers.length === 0 || !answers.every(isRight)) throw new Error(`A wrong answer for ${what}`);
    report(`the slowest ${what}`, ms(Math.max(...times)));
    await service.stop();
    service = await Service.start({ ...env, ARCHIVE_AFTER: '365d' });
    await service.request('GET', '/v1/messages?q=warm');
    return answers;
  };
  const histories = (await sample()).map((id) => `/v1/audit/deliveries/${id}`);
  const states = (
    await slowest<DeliveryHistory>('replay of one', histories, ({ state }) => state.status === 'succeeded')
  ).map(({ state }) => state);
  const search = (job: string): string => `/v1/messages?q=${encodeURIComponent(job)}`;
  await slowest<FoundMessages>(
    'search for an archived job',
    states.map(({ job_id }) => search(job_id ?? '')),
    ({ archived }) => archived?.length === 1,
  );
  const never = Array.from({ length: 20 }, (_, i) => search(`never ${i}`));
  await slowest<FoundMessages>(
    'search for a job that never was',
    never,
    ({ archived, archive_gap }) => archived?.length === 0 && !archive_gap,
  );
  const receipts = states.map(({ account_id, id }) => `/v1/accounts/${account_id}/deliveries/${id}/receipt`);
  await slowest<Receipt>('receipt of one', receipts, ({ checkpoint }) => checkpoint.note.includes('/statement '));
  const [start, size] = [now(), await one(database, 'SELECT size FROM audit_checkpoint')];
  for (let cursor: string | null = ''; cursor !== null;) {
    const path: string = `/v1/audit/statement?account_id=${ACCOUNTS[0]}&size=${size}${cursor && `&cursor=${cursor}`}`;
    cursor = JSON.parse(await service.request('GET', path)).next_cursor;
  }
  report("an account's statement", ms(now() - start));
  await service.stop();
}

/** All that statements add to the plain path in Node: noting whose two events are, for each delivery. */
function noteOwners(): void {
  const owners = new Owners(new SigningKey(Buffer.alloc(32)));
  const events = Array.from({ length: EVENTS_A_BLOCK }, (_, i) => ({
    stream: newId('dlv', new Date()),
    accountId: ACCOUNTS[i % ACCOUNTS.length] ?? null,
  }));
  const [end, blocks, before] = [{ size: 0, root: '' }, 250, process.cpuUsage()];
  for (let i = 0; i < blocks; i++) owners.mac(JSON.stringify(owners.run(end, end, events).head));
  const { user, system } = process.cpuUsage(before);
  report("statements' CPU in Node", `${((2 * (user + system)) / (blocks * EVENTS_A_BLOCK)).toFixed(1)} µs a delivery`);
}

export async function archive(stage: Stage): Promise<void> {
  const folder = temporaryFolder('archive');
  const { service, database, databaseUrl } = await installWithAccounts(stage);
  const env = { DATABASE_URL: databaseUrl, ARCHIVE_URL: pathToFileURL(folder).href };
  for (let left = DELIVERIES; left > 0; left -= 50_000) {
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
  const each = async (tables = '.'): Promise<number> =>
    (await one(database, `${TABLE_BYTES} WHERE relname ~ '${tables}'`)) / count;
  const [all, payload] = [await each(), await each('^(bodies|responses|archived_payloads)$')];
  report(
    'an archived delivery',
    `${whole(all)} bytes in Postgres, ${whole(all - payload)} without its payload, ${whole(stored / count)} in the archive`,
  );
  report('of which for searches and statements', `${whole(await each('^(segment_names|audit_owners)$'))} bytes`);
  await askAboutArchived(database, env);
  noteOwners();
  await stage.drop(databaseUrl);
}

/** A plain VACUUM after each 10,000 stands in for autovacuum, as in `storage`. */
export async function archiveSteady(stage: Stage): Promise<void> {
  const env = {
    ARCHIVE_URL: pathToFileURL(temporaryFolder('archive')).href,
    ARCHIVE_AFTER: '1s',
    PAYLOAD_RETENTION: '1s',
  };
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

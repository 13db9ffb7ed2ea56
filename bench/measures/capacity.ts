import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { createTopic, startKafka, temporaryFolder } from '../../test/harness/index.js';
import { ms, percent, progress, report, whole } from '../stage/report.js';
import { Service } from '../stage/service.js';
import { allStored, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { cpuMs } from '../stage/usage.js';
import { accountsNamed, batches, now } from '../stage/workload.js';
import { ACCOUNTS, httpRate, installWithAccounts, warmRate } from './throughput.js';

export async function slowReceivers(stage: Stage): Promise<void> {
  for (const processes of [1, 2, 4]) {
    const installation = await stage.install();
    const { service, database, databaseUrl } = installation;
    const others = await Promise.all(
      Array.from({ length: processes - 1 }, () => Service.start({ DATABASE_URL: databaseUrl, ROLES: 'dispatch' })),
    );
    await service.addAccounts(ACCOUNTS, `${stage.origin}/slow`);
    const run = (count: number): Promise<number> =>
      stage.rate(count, () => service.publish(batches(ACCOUNTS, `slow ${count}`, count)), allStored(database));
    await run(10_000);
    report(`receivers that take 200 ms, dispatch processes: ${processes}`, `${whole(await run(40_000))} a second`);
    await Promise.all(others.map((other) => other.stop()));
    await stage.remove(installation);
  }
}

export async function embedded(stage: Stage): Promise<void> {
  const service = await Service.start({ DATA_DIR: temporaryFolder('bench') });
  await service.addAccounts(ACCOUNTS, `${stage.origin}/ok`);
  const rate = await warmRate(stage, service.pid, (arrays) => service.publish(arrays));
  report('embedded mode, in arrays by HTTP, to the last arrival', `${whole(rate)} a second`);
  await service.stop();
}

/** Long enough that the one collection with which V8 shrinks its heap after a start does not set the figure. */
const IDLE_MS = 120_000;

export async function idle(stage: Stage): Promise<void> {
  const kafka = await startKafka();
  const topic = await createTopic({ brokers: `127.0.0.1:${kafka.port}` });
  const installation = await installWithAccounts(stage, topic.env);
  await sleep(20_000);
  const pids = [installation.service.pid, stage.postgresPid];
  const before = pids.map(cpuMs);
  await sleep(IDLE_MS);
  const [server = '', postgres = ''] = pids.map((pid, i) => percent((cpuMs(pid) - (before[i] ?? 0)) / IDLE_MS));
  report('idle for two minutes, connected to Kafka', `${server} of a core; Postgres ${postgres}`);
  await stage.remove(installation);
  await kafka.stop();
}

/** The visible version of the counter's row names the transaction that is updating it, if one is. */
const COUNTER = `
  SELECT xmax::text <> '0' AND pg_xact_status(xmax::text::xid8) = 'in progress' AS held, position::float8
  FROM event_counter`;

async function watchCounter(database: pg.Client, load: string, during: Promise<unknown>): Promise<void> {
  const samples: { held: boolean; position: number }[] = [];
  let ended = false;
  const start = now();
  void during.finally(() => (ended = true));
  for (; !ended; await sleep(1 + Math.random() * 4)) samples.push((await database.query(COUNTER)).rows[0]);
  const share = samples.filter(({ held }) => held).length / samples.length;
  const heldMs = share * (now() - start);
  const range = [samples[0]?.position, samples.at(-1)?.position];
  const count =
    'SELECT count(DISTINCT xmin::text)::int AS commits, count(*)::int AS events FROM events WHERE position > $1 AND position <= $2';
  const [{ commits, events }] = (await database.query(count, range)).rows;
  progress(`${samples.length} samples, ${commits} commits, ${events} events`);
  report(
    `counter lock, ${load}`,
    `held ${percent(share)} of the time: ${ms(heldMs / commits)} a commit of ${whole(events / commits)} events`,
  );
}

export async function counter(stage: Stage): Promise<void> {
  const installation = await installWithAccounts(stage);
  const { service, database } = installation;
  await watchCounter(database, 'at full speed', httpRate(stage, installation));
  const accounts = accountsNamed('timed', 100);
  await service.addAccounts(accounts, `${stage.origin}/timed`);
  await watchCounter(
    database,
    'at 500 a second',
    steady(stage, service, { accounts, perSecond: 500, during: sleep(10_000) }),
  );
  await stage.remove(installation);
}

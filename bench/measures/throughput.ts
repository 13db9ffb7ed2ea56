import { Logger, makeWorkerUtils } from 'graphile-worker';
import { connect, connectProducer, createDatabase, createTopic, startKafka } from '../../test/harness/index.js';
import type { BaselineMethods } from '../baselines/baseline-process.js';
import { startRemote, type Remote } from '../stage/remote.js';
import { percent, progress, report, whole } from '../stage/report.js';
import { ROUNDS } from '../stage/side-by-side.js';
import { allStored, type Installation, type Stage } from '../stage/stage.js';
import { cpuMs } from '../stage/usage.js';
import { accountsNamed, batches, inParallel, median, type BenchMessage } from '../stage/workload.js';

export const ACCOUNTS = accountsNamed('acct', 100);
const RUN_SECONDS = Number(process.env.BENCH_SECONDS ?? 4);
const FIRST_COUNT = 1000;

type Publish = (arrays: BenchMessage[][]) => Promise<unknown>;
let runs = 0;

export interface Run {
  /** Deliveries a second. */
  rate: number;
  /** For each delivery. */
  cpuUs: Record<'server' | 'postgres' | 'receiver', number>;
}

/** Warms up, and learns from that how many deliveries make a run of `RUN_SECONDS`, on a fast machine as on a slow one. */
async function warmUp(rateOf: (count: number) => Promise<number>): Promise<number> {
  let count = FIRST_COUNT;
  for (const share of [0.4, 0.4, 1]) {
    count = Math.max(FIRST_COUNT, Math.ceil((await rateOf(count)) * RUN_SECONDS * share));
  }
  return count;
}

export async function warmRun(
  stage: Stage,
  pid: number,
  publish: Publish,
  stored?: () => Promise<boolean>,
): Promise<Run> {
  const rateOf = (count: number): Promise<number> => {
    const arrays = [...batches(ACCOUNTS, `run ${runs++}`, count)];
    return stage.rate(count, () => publish(arrays), stored);
  };
  const count = await warmUp(rateOf);
  const pids = [pid, stage.postgresPid, stage.receiver.pid];
  const before = pids.map(cpuMs);
  const rate = await rateOf(count);
  const [server = 0, postgres = 0, receiver = 0] = pids.map(
    (each, i) => ((cpuMs(each) - (before[i] ?? 0)) * 1000) / count,
  );
  progress(
    `${whole(rate)} a second; CPU µs: server ${whole(server)}, Postgres ${whole(postgres)}, receiver ${whole(receiver)}`,
  );
  return { rate, cpuUs: { server, postgres, receiver } };
}

export async function warmRate(...run: Parameters<typeof warmRun>): Promise<number> {
  return (await warmRun(...run)).rate;
}

export async function installWithAccounts(stage: Stage, env?: Record<string, string>): Promise<Installation> {
  const installation = await stage.install(env);
  await installation.service.addAccounts(ACCOUNTS, `${stage.origin}/ok`);
  return installation;
}

export function httpRate(stage: Stage, { service, database }: Installation): Promise<number> {
  return warmRate(stage, service.pid, (arrays) => service.publish(arrays), allStored(database));
}

export async function byHttp(stage: Stage): Promise<number> {
  const installation = await installWithAccounts(stage);
  return httpRate(stage, installation).finally(() => stage.remove(installation));
}

async function byKafka(stage: Stage, brokers: string): Promise<number> {
  const topic = await createTopic({ brokers, partitions: 2 });
  const installation = await installWithAccounts(stage, topic.env);
  const producer = await connectProducer(brokers);
  const publish: Publish = (arrays) =>
    inParallel(arrays, 1, (array) =>
      producer.send({ topic: topic.name, messages: array.map((one) => ({ value: JSON.stringify(one) })) }),
    );
  const rate = await warmRate(stage, installation.service.pid, publish, allStored(installation.database));
  await producer.disconnect();
  await stage.remove(installation);
  return rate;
}

function startBaseline(): Promise<Remote<BaselineMethods>> {
  return startRemote<BaselineMethods>(new URL('../baselines/baseline-process.ts', import.meta.url));
}

async function bare(stage: Stage): Promise<number> {
  const loop = await startBaseline();
  const rateOf = async (count: number): Promise<number> => {
    await loop.call('prepareBare', ACCOUNTS, `run ${runs++}`, count);
    return stage.rate(count, () => loop.call('runBare', stage.origin));
  };
  const rate = await rateOf(await warmUp(rateOf));
  loop.stop();
  progress(`${whole(rate)} a second`);
  return rate;
}

async function jobQueue(stage: Stage): Promise<number> {
  const { url } = await createDatabase(stage.postgresUrl);
  const worker = await startBaseline();
  await worker.call('startJobQueue', url, stage.origin);
  const utils = await makeWorkerUtils({ connectionString: url, logger: new Logger(() => () => undefined) });
  const database = await connect(url);
  const publish: Publish = (arrays) =>
    inParallel(arrays, 2, (array) => utils.addJobs(array.map((payload) => ({ identifier: 'deliver', payload }))));
  const stored = async (): Promise<boolean> =>
    (await database.query('SELECT FROM graphile_worker.jobs LIMIT 1')).rowCount === 0;
  const rate = await warmRate(stage, worker.pid, publish, stored);
  worker.stop();
  await utils.release();
  await stage.drop(url);
  return rate;
}

export async function throughput(stage: Stage): Promise<void> {
  const kafka = await startKafka();
  const sides = [
    { name: 'bare', run: () => bare(stage) },
    { name: 'job queue', run: () => jobQueue(stage) },
    { name: 'by HTTP', run: () => byHttp(stage) },
    { name: 'by Kafka', run: () => byKafka(stage, `127.0.0.1:${kafka.port}`) },
  ].map((side) => ({ ...side, rates: new Array<number>() }));
  for (let round = 1; round <= ROUNDS; round++) {
    for (const side of sides) {
      progress(`round ${round}: ${side.name}`);
      side.rates.push(await side.run());
    }
  }
  await kafka.stop();
  const [bareRate = NaN, queueRate = NaN] = sides.map(({ rates }) => median(rates));
  for (const { name, rates } of sides) {
    const rate = median(rates);
    const ratios = `${percent(rate / bareRate)} of bare, ${percent(rate / queueRate)} of the job queue`;
    report(`in arrays of 1,000, ${name}`, `${whole(rate)} a second (${rates.map(whole).join('; ')}), ${ratios}`);
  }
}

/** The service's side alone, once: for tuning. */
export async function quick(stage: Stage): Promise<void> {
  report('in arrays by HTTP, one round', `${whole(await byHttp(stage))} a second`);
}

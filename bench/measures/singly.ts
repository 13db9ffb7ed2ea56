import { setTimeout as sleep } from 'node:timers/promises';
import { ms, report, whole } from '../stage/report.js';
import { Service, type Program } from '../stage/service.js';
import { compared, nodes, sideBySide, type Sides } from '../stage/side-by-side.js';
import { allStored, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { startTlsFront } from '../stage/tls-front.js';
import { percentile } from '../stage/workload.js';
import { ACCOUNTS, warmRun, type Run } from './throughput.js';

interface Setting {
  origin: string;
  env?: Record<string, string>;
  /** One process takes the messages and another sends them. */
  split?: boolean;
}

async function runSingly(stage: Stage, { origin, env, split }: Setting, program?: Program): Promise<Run> {
  const installation = await stage.install({ ...env, ...(split && { ROLES: 'api' }) }, program);
  const { service, database, databaseUrl } = installation;
  const sender = split ? await Service.start({ DATABASE_URL: databaseUrl, ROLES: 'dispatch' }, program) : null;
  await service.addAccounts(ACCOUNTS, `${origin}/ok`);
  const run = await warmRun(stage, service.pid, (arrays) => service.publishSingly(arrays), allStored(database));
  await sender?.stop();
  await stage.remove(installation);
  return run;
}

function reportRuns(what: string, runs: Sides<Run[]>): void {
  report(
    `${what}: deliveries a second`,
    compared(runs, (run) => run.rate, whole),
  );
  for (const part of ['server', 'postgres'] as const) {
    report(
      `CPU µs a delivery there: ${part}`,
      compared(runs, (run) => run.cpuUs[part], whole),
    );
  }
}

async function overHttps(stage: Stage, what: string, directives: string): Promise<void> {
  const front = await startTlsFront(stage.origin, () => directives);
  const setting = { origin: front.originOf('receiver'), env: front.env };
  for (const { path, name } of nodes()) {
    const runs = await sideBySide((program) => runSingly(stage, setting, program), path);
    reportRuns(`HTTPS, ${what}, published singly, ${name}`, runs);
  }
}

export function https(stage: Stage): Promise<void> {
  return overHttps(stage, 'a new connection each', 'keepalive_timeout 0;');
}

export function httpsKept(stage: Stage): Promise<void> {
  return overHttps(stage, 'on kept connections', '');
}

export async function singly(stage: Stage): Promise<void> {
  reportRuns('plain HTTP, published singly', await sideBySide((program) => runSingly(stage, stage, program)));
}

export async function splitRoles(stage: Stage): Promise<void> {
  const runs = await sideBySide((program) => runSingly(stage, { origin: stage.origin, split: true }, program));
  report(
    'published singly, with `api` and `dispatch` in two processes',
    compared(runs, (run) => run.rate, whole),
  );
}

/** This checkout's side alone, once: for tuning. */
export async function quickSingly(stage: Stage): Promise<void> {
  report('published singly, one round', `${whole((await runSingly(stage, stage)).rate)} a second`);
}

export async function lightLoad(stage: Stage): Promise<void> {
  const rounds = await sideBySide(async (program) => {
    const installation = await stage.install({}, program);
    await installation.service.addAccounts(ACCOUNTS, `${stage.origin}/timed`);
    const flow = async (perSecond: number, seconds: number): Promise<number[]> =>
      (await steady(stage, installation.service, { accounts: ACCOUNTS, perSecond, during: sleep(seconds * 1000) }))
        .sincePublish;
    await flow(500, 4);
    const times = await flow(100, 10);
    await stage.remove(installation);
    return times;
  });
  for (const share of [0.5, 0.99]) {
    report(
      `publish to arrival at 100 a second, p${share * 100}`,
      compared(rounds, (times) => percentile(times, share), ms),
    );
  }
}

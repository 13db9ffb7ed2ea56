import { setTimeout as sleep } from 'node:timers/promises';
import { FORMAT_1, releasedCommand } from '../../test/harness/released.js';
import { ms, progress, report, whole } from '../stage/report.js';
import { Service } from '../stage/service.js';
import { allStored, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { median, percentile } from '../stage/workload.js';
import { ACCOUNTS, warmRate } from './throughput.js';

const SINGLY = { warmUp: 6000, count: 20_000 };

/** Runs a measure three times on this checkout and on the release, in turn. */
async function sideBySide<T>(measure: (command?: string) => Promise<T>): Promise<{ now: T[]; released: T[] }> {
  const command = await releasedCommand(FORMAT_1);
  const results = { now: new Array<T>(), released: new Array<T>() };
  for (let round = 1; round <= 3; round++) {
    progress(`round ${round}: ${FORMAT_1}`);
    results.released.push(await measure(command));
    progress(`round ${round}: this checkout`);
    results.now.push(await measure());
  }
  return results;
}

function compared(now: number[], released: number[], show: (value: number) => string): string {
  const ratio = (median(now) / median(released)).toFixed(2);
  return `${show(median(now))} (${now.map(show).join('; ')}), ${ratio} × the ${show(median(released))} of ${FORMAT_1}`;
}

/** With `split`, one process takes the messages and another sends them. */
async function singlyRate(stage: Stage, split: boolean, command?: string): Promise<number> {
  const installation = await stage.install(split ? { ROLES: 'api' } : {}, command);
  const { service, database, databaseUrl } = installation;
  const sender = split ? await Service.start({ DATABASE_URL: databaseUrl, ROLES: 'dispatch' }, command) : null;
  await service.addAccounts(ACCOUNTS, `${stage.origin}/ok`);
  const publish = service.publishSingly.bind(service);
  const rate = await warmRate(stage, service.pid, publish, allStored(database), SINGLY);
  await sender?.stop();
  await stage.remove(installation);
  return rate;
}

export async function singly(stage: Stage): Promise<void> {
  const { now, released } = await sideBySide((command) => singlyRate(stage, false, command));
  report('deliveries a second, published singly over 64 connections', compared(now, released, whole));
}

export async function splitRoles(stage: Stage): Promise<void> {
  const { now, released } = await sideBySide((command) => singlyRate(stage, true, command));
  report('the same, with `api` and `dispatch` in two processes', compared(now, released, whole));
}

/** This checkout's side alone, once: for tuning. */
export async function quickSingly(stage: Stage): Promise<void> {
  report('published singly, one round', `${whole(await singlyRate(stage, false))} a second`);
}

export async function lightLoad(stage: Stage): Promise<void> {
  const { now, released } = await sideBySide(async (command) => {
    const installation = await stage.install({}, command);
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
    const of = (rounds: number[][]): number[] => rounds.map((times) => percentile(times, share));
    report(`publish to arrival at 100 a second, p${share * 100}`, compared(of(now), of(released), ms));
  }
}

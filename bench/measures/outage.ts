import { setTimeout as sleep } from 'node:timers/promises';
import { ms, progress, report, whole } from '../stage/report.js';
import { Service } from '../stage/service.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { startTlsFront, type TlsFront } from '../stage/tls-front.js';
import { memoryMb } from '../stage/usage.js';
import { accountsNamed, batches, message, now, percentile } from '../stage/workload.js';

const ACCOUNTS = 5000;
const DUE = 100_000;
const NEWCOMER_AFTER_MS = 60_000;

interface Scenario {
  name: string;
  wereHealthy: boolean;
  /** The `dispatch` role has a process of its own. */
  isApart: boolean;
  /** Goes on until some of the hanging accounts, whose receivers come back, have had all their deliveries. */
  awaitsComeback: boolean;
  /** Each account is then an HTTPS origin of its own. */
  front?: TlsFront;
}

export function outage(stage: Stage): Promise<void> {
  return measure(stage, { name: 'healthy until then', wereHealthy: true, isApart: false, awaitsComeback: true });
}

export function outageNew(stage: Stage): Promise<void> {
  return measure(stage, { name: 'new', wereHealthy: false, isApart: false, awaitsComeback: false });
}

export function outageApart(stage: Stage): Promise<void> {
  const name = 'healthy until then, with `dispatch` apart';
  return measure(stage, { name, wereHealthy: true, isApart: true, awaitsComeback: false });
}

export async function outageHttps(stage: Stage): Promise<void> {
  const [name, front] = ['healthy until then, each an HTTPS origin', await startTlsFront(stage.origin)];
  return measure(stage, { name, wereHealthy: true, isApart: false, awaitsComeback: false, front });
}

async function measure(stage: Stage, { name, wereHealthy, isApart, awaitsComeback, front }: Scenario): Promise<void> {
  const installation = await stage.install(isApart ? { ROLES: 'api' } : front?.env);
  const originOf = (account: string): string => front?.originOf(account) ?? stage.origin;
  const { service, database, databaseUrl } = installation;
  const dispatcher = isApart ? await Service.start({ DATABASE_URL: databaseUrl, ROLES: 'dispatch' }) : service;
  const hung = accountsNamed('hung', ACCOUNTS);
  await stage.receiver.call('reset');
  await service.addAccounts(['steady', 'newcomer'], (account) => `${originOf(account)}/timed-100ms`);
  await service.addAccounts(hung, (account) => `${originOf(account)}/outage`);
  const flow = { accounts: ['steady'], perSecond: 100 };
  await steady(stage, service, { ...flow, during: sleep(3000) });
  if (wereHealthy) {
    await service.publish(batches(hung, 'healthy', ACCOUNTS));
    await until(allStored(database));
  }

  progress('the outage begins');
  await stage.receiver.call('hang', hung);
  const first = message('newcomer', 'first', 0);
  const newcomer = sleep(NEWCOMER_AFTER_MS).then(async () => {
    const publishedAt = now();
    await service.request('POST', '/v1/messages', JSON.stringify(first));
    return publishedAt;
  });
  const during = Promise.all([service.publish(batches(hung, 'backlog', DUE)), newcomer.then(() => sleep(5000))]);
  const { sincePublish } = await steady(stage, service, { ...flow, during });
  const arrival = async (): Promise<number> => (await stage.receiver.call('arrivals')).get(first.data.job_id) ?? NaN;
  await until(async () => (await arrival()) > 0);

  const beside = `beside ${whole(ACCOUNTS)} accounts that hang, ${name}`;
  const [p50, p99] = [0.5, 0.99].map((share) => ms(percentile(sincePublish, share)));
  report(`a steady account ${beside}`, `all ${whole(sincePublish.length)} arrived; p50 ${p50}, p99 ${p99}`);
  report('a first message, a minute into that', ms((await arrival()) - (await newcomer)));
  if (awaitsComeback) report('accounts whose receivers come back', await comeBack(stage, hung));
  report('peak memory in that outage', `${whole(memoryMb(dispatcher.pid, 'VmHWM'))} MB`);
  if (isApart) await dispatcher.stop('SIGKILL');
  await stage.remove(installation, 'SIGKILL');
}

/** Brings back one receiver in a hundred, from all over the line, and gives the worst of their times. */
async function comeBack(stage: Stage, hung: string[]): Promise<string> {
  const backAt = now();
  await stage.receiver.call(
    'comeBack',
    hung.filter((_, i) => i % 100 === 0),
  );
  // Those of an account's deliveries that have timed out wait for their retries, so only half are awaited.
  const awaited = DUE / ACCOUNTS / 2;
  let answers: number[][] = [];
  await until(async () => {
    await sleep(1000);
    answers = await stage.receiver.call('answersSinceComingBack');
    return answers.every((times) => times.length >= awaited);
  });
  const tried = Math.max(...answers.map(([first = NaN]) => first - backAt));
  const following = Math.max(...answers.map((times) => (times[awaited - 1] ?? NaN) - (times[0] ?? NaN)));
  return `all tried within ${whole(tried / 1000)} s; the next ${awaited - 1} of each within ${ms(following)}`;
}

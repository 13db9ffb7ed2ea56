import { setTimeout as sleep } from 'node:timers/promises';
import { ms, progress, report, whole } from '../stage/report.js';
import { allStored, until, type Installation, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { accountsNamed, batches, median, percentile } from '../stage/workload.js';

const LINE = 3000;
const BLOCKED = 100_000;
const OTHERS = 20_000;

export async function ordered(stage: Stage): Promise<void> {
  await oneLine(stage);
  await besideBlockedLine(stage);
}

async function oneLine(stage: Stage): Promise<void> {
  const installation = await stage.install();
  const { service } = installation;
  await service.addAccounts(['ordered'], `${stage.origin}/timed`, { ordered: true });
  const round = async (name: string): Promise<number> => {
    const arrays = [...batches(['ordered'], name, LINE)];
    const publish = async (): Promise<void> => {
      for (const array of arrays) await service.publish([array]);
    };
    const rate = await stage.rate(LINE, publish);
    const arrived = [...(await stage.receiver.call('arrivals')).keys()];
    if (arrays.flat().some(({ data }, i) => data.job_id !== arrived[i])) throw new Error('they arrived out of order');
    return rate;
  };
  await round('warm-up');
  const rates = [await round('first'), await round('second'), await round('third')];
  progress(`by round: ${rates.map(whole).join(', ')}`);
  report('an ordered endpoint with a fast receiver', `${whole(median(rates))} a second, all in order`);
  await stage.remove(installation);
}

/** Two installations take turns, so that changes in the machine's speed affect both alike. */
async function besideBlockedLine(stage: Stage): Promise<void> {
  const accounts = accountsNamed('acct', 100);
  const [alone, beside] = [await stage.install(), await stage.install()];
  for (const { service } of [alone, beside]) {
    await service.addAccounts(accounts, `${stage.origin}/ok`);
    await service.addAccounts(['steady'], `${stage.origin}/timed`);
  }
  await beside.service.addAccounts(['blocked'], `${stage.origin}/later`, { ordered: true });
  await beside.service.publish(batches(['blocked'], 'backlog', BLOCKED));
  await until(allStored(beside.database));
  await beside.database.query('VACUUM ANALYZE');

  const measure = async ({ service, database }: Installation, run: string): Promise<{ rate: number; p99: number }> => {
    const rate = await stage.rate(OTHERS, () => service.publish(batches(accounts, run, OTHERS)), allStored(database));
    const { sincePublish } = await steady(stage, service, {
      accounts: ['steady'],
      perSecond: 100,
      during: sleep(5000),
    });
    return { rate, p99: percentile(sincePublish, 0.99) };
  };
  const rounds = [];
  for (const run of ['warm-up', 'first', 'second', 'third']) {
    rounds.push({ alone: await measure(alone, run), beside: await measure(beside, run) });
  }
  const counted = rounds.slice(1);
  const figures = (side: 'alone' | 'beside'): string => {
    const of = (field: 'rate' | 'p99'): number => median(counted.map((round) => round[side][field]));
    return `${whole(of('rate'))} a second, p99 ${ms(of('p99'))} at 100 a second`;
  };
  report(
    `other accounts beside a blocked line of ${whole(BLOCKED)}`,
    `${figures('beside')}; alone ${figures('alone')}`,
  );
  for (const installation of [alone, beside]) await stage.remove(installation);
}

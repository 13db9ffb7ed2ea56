import { setTimeout as sleep } from 'node:timers/promises';
import { ms, progress, report } from '../stage/report.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { accountsNamed, batches, median, percentile } from '../stage/workload.js';

const p99 = (values: number[]): number => percentile(values, 0.99);

export async function latency(stage: Stage): Promise<void> {
  const installation = await stage.install();
  const accounts = accountsNamed('acct', 100);
  await installation.service.addAccounts(accounts, `${stage.origin}/timed`);
  const flow = async (seconds: number): Promise<number[]> =>
    (await steady(stage, installation.service, { accounts, perSecond: 500, during: sleep(seconds * 1000) }))
      .sincePublish;
  await flow(10);
  const rounds = [await flow(10), await flow(10), await flow(10)];
  progress(`p99 by round: ${rounds.map(p99).map(ms).join(', ')}`);
  report(
    'publish to arrival at 500 a second',
    `p50 ${ms(median(rounds.map(median)))}, p99 ${ms(median(rounds.map(p99)))}`,
  );
  await stage.remove(installation);
}

export async function hanging(stage: Stage): Promise<void> {
  const [alone, beside]: [number[], number[]] = [[], []];
  const hung = accountsNamed('hung', 20);
  await stage.receiver.call('reset');
  for (let round = 0; round < 3; round++) {
    const installation = await stage.install();
    const { service } = installation;
    await service.addAccounts(['healthy'], `${stage.origin}/timed`);
    await service.addAccounts(hung, `${stage.origin}/gate`);
    const flow = async (seconds: number): Promise<number> =>
      p99(
        (await steady(stage, service, { accounts: ['healthy'], perSecond: 100, during: sleep(seconds * 1000) }))
          .sincePublish,
      );
    await flow(3);
    alone.push(await flow(8));
    await service.publish(batches(hung, 'backlog', 100_000));
    beside.push(await flow(8));
    await stage.remove(installation, 'SIGKILL');
  }
  report(
    'a healthy account beside 100,000 due to 20 that hang',
    `p99 ${ms(median(beside))}; alone ${ms(median(alone))}`,
  );
}

export async function burst(stage: Stage): Promise<void> {
  const rounds: { sinceAccepted: number; sincePublish: number }[] = [];
  for (let round = 0; round < 3; round++) {
    const installation = await stage.install();
    const { service, database } = installation;
    await service.addAccounts(['small'], `${stage.origin}/timed`);
    await service.addAccounts(['big'], `${stage.origin}/ok`);
    await stage.receiver.call('reset');
    const arrived = async (): Promise<boolean> => (await stage.receiver.call('counts')).distinct >= 100_000;
    const during = service.publish(batches(['big'], 'burst', 100_000)).then(() => until(arrived));
    const { sinceAccepted, sincePublish } = await steady(stage, service, {
      accounts: ['small'],
      perSecond: 20,
      during,
    });
    rounds.push({ sinceAccepted: p99(sinceAccepted), sincePublish: p99(sincePublish) });
    await until(allStored(database));
    await stage.remove(installation);
  }
  const of = (field: 'sinceAccepted' | 'sincePublish'): string => ms(median(rounds.map((each) => each[field])));
  report(
    'a small account behind a burst of 100,000',
    `p99 ${of('sinceAccepted')} from its 202, ${of('sincePublish')} from its request`,
  );
}

const LATENESS = `
  SELECT extract(epoch FROM (retry.data::json ->> 'started_at')::timestamptz
    - (failure.data::json ->> 'next_attempt_at')::timestamptz)::float8 * 1000 AS late
  FROM events AS failure JOIN events AS retry ON retry.stream = failure.stream AND retry.version = failure.version + 1
  WHERE failure.type = 'AttemptFailed'`;

/** Every first attempt fails, so the retries fall due a minute later, as steadily as the messages came. */
export async function lateness(stage: Stage): Promise<void> {
  const installation = await stage.install();
  const { service, database } = installation;
  const accounts = accountsNamed('acct', 100);
  await service.addAccounts(accounts, `${stage.origin}/flaky`);
  const publish = async (): Promise<void> => {
    for (const array of batches(accounts, 'flaky', 10_000)) await Promise.all([service.publish([array]), sleep(1000)]);
  };
  await stage.rate(10_000, publish, allStored(database));
  const late = (await database.query<{ late: number }>(LATENESS)).rows.map((row) => row.late);
  report('lateness of 10,000 retries, due at 1,000 a second', `p50 ${ms(median(late))}, p99 ${ms(p99(late))}`);
  await stage.remove(installation);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { ms, percent, progress, report, whole } from '../stage/report.js';
import type { Service } from '../stage/service.js';
import { allStored, until, type Installation, type Stage } from '../stage/stage.js';
import { memoryMb } from '../stage/usage.js';
import { accountsNamed, batches, median, message, now } from '../stage/workload.js';
import { reportStorage } from './storage.js';
import { ACCOUNTS, byHttp, httpRate, installWithAccounts } from './throughput.js';

const BACKLOG = 1_000_000;
const MINUTES = Number(process.env.BENCH_MEMORY_MINUTES ?? 10);
const HELD = accountsNamed('held', 50);
/** Half of the backlog is one account's, so that lists meet a long history. */
const BIG = 'big';

/** Builds the backlog behind hanging receivers, keeps other traffic flowing beside it, and drains it at the end. */
async function memory(stage: Stage, { service, database }: Installation): Promise<void> {
  await stage.receiver.call('reset');
  await service.addAccounts([BIG, ...HELD], `${stage.origin}/gate`);
  const start = now();
  const byMinute: number[] = [];
  const sampler = setInterval(() => byMinute.push(memoryMb(service.pid)), 60_000);
  await service.publish(
    batches(
      HELD.flatMap((account) => [account, BIG]),
      'backlog',
      BACKLOG,
    ),
  );
  progress(`the backlog is in after ${whole((now() - start) / 1000)} s`);
  let opened = false;
  for (let second = 0; now() - start < MINUTES * 60_000; second++) {
    if (!opened && now() - start > MINUTES * 42_000) opened = await stage.receiver.call('openGate').then(() => true);
    await Promise.all([service.publish(batches(ACCOUNTS, `flow ${second}`, 500)), sleep(1000)]);
  }
  await stage.receiver.call('openGate');
  await until(() => sleep(500).then(allStored(database)));
  clearInterval(sampler);
  const peak = whole(memoryMb(service.pid, 'VmHWM'));
  report('memory with a backlog of 1,000,000', `peak ${peak} MB; at each minute ${byMinute.map(whole).join(', ')}`);
}

async function slowestCall(service: Service): Promise<void> {
  const base = `/v1/accounts/${BIG}`;
  const [endpoint] = JSON.parse(await service.request('GET', `${base}/endpoints`)).data;
  const { job_id } = message(BIG, 'backlog', 1).data;
  const [past, recent] = [60, 1].map((minutes) => new Date(Date.now() - minutes * 60_000).toISOString());
  const shared = ['', 'event=job.failed', `job_id=${job_id}`, 'batch_id=none', `since=${recent}`, `until=${past}`];
  const statuses = ['pending', 'retrying', 'succeeded', 'failed', 'cancelled'].map((status) => `status=${status}`);
  const byEvent = [
    '',
    'order=desc',
    `account_id=${BIG}`,
    'type=AttemptFailed',
    'type=DeliveryCancelled',
    'type=AttemptSucceeded',
  ];
  const paths = [
    ...[...shared, ...statuses, `endpoint_id=${endpoint.id}`].map((query) => `${base}/deliveries?${query}`),
    ...[...shared, 'status=skipped', 'status=accepted'].map((query) => `${base}/messages?${query}`),
    ...[...byEvent, `since=${recent}`, `until=${past}`].map((query) => `/v1/audit/events?${query}`),
    ...statuses.map((query) => `/v1/accounts/failing/deliveries?${query}`),
    `${base}/stats`,
    `${base}/stats?since=2020-01-01`,
    `/v1/messages?job_id=${job_id}`,
    '/v1/accounts',
    '/v1/rejected-messages',
  ];
  const timings: { path: string; time: number }[] = [];
  for (const path of paths) {
    const times: number[] = [];
    for (let i = 0; i < 5; i++) {
      const start = now();
      await service.request('GET', path);
      times.push(now() - start);
    }
    timings.push({ path, time: median(times) });
  }
  const slowest = timings.toSorted((a, b) => b.time - a.time).slice(0, 3);
  const names = slowest.map(({ path, time }) => `${ms(time)} (\`${path.replace(/=\d{4}-.*/, '=…')}\`)`);
  report(`the slowest of ${paths.length} list, filter and stats calls there`, names.join(', '));
}

export async function history(stage: Stage): Promise<void> {
  const full = await installWithAccounts(stage);
  await memory(stage, full);
  await reportStorage(full.database, 'right after that backlog has drained');
  await full.service.addAccounts(['failing'], `${stage.origin}/later`);
  await full.service.publish(batches(['failing'], 'failing', 200_000));
  await until(() => sleep(500).then(allStored(full.database)));
  const { rows } = await full.database.query(
    'SELECT status, count(*)::int FROM (SELECT status FROM open_deliveries UNION ALL SELECT status FROM finished_deliveries) AS d GROUP BY 1 ORDER BY 2 DESC',
  );
  const stored = rows.map(({ status, count }) => `${whole(count)} ${status}`).join(' and ');
  // Autovacuum would get there by itself; here it would fall into one side's rounds or the other's by chance.
  await full.database.query('VACUUM (ANALYZE)');
  await slowestCall(full.service);
  const [withHistory, empty]: [number[], number[]] = [[], []];
  for (let round = 0; round < 3; round++) {
    withHistory.push(await httpRate(stage, full));
    empty.push(await byHttp(stage));
  }
  const [rate, emptyRate] = [median(withHistory), median(empty)];
  report(
    `throughput with ${stored}`,
    `${whole(rate)} a second, ${percent(rate / emptyRate)} of an empty database's ${whole(emptyRate)}`,
  );
  await stage.remove(full);
}

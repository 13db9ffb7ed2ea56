import { setTimeout as sleep } from 'node:timers/promises';
import { ms, progress, report, whole } from '../stage/report.js';
import { allStored, until, type Installation, type Stage } from '../stage/stage.js';
import { accountsNamed, batches, median, now } from '../stage/workload.js';

const ACCOUNTS = 20_000;
const DELIVERIES = Number(process.env.BENCH_DELIVERIES ?? 1_000_000);
const FAILING_SHARE = 0.05;
const DAYS_OF_HISTORY = 30;
const ROUNDS = 15;

/** Traffic that arrives within minutes leaves the totals a few rows. This gives them those of a busy month. */
const FILL_TOTALS = `
  INSERT INTO total_stats
  SELECT bucket, 1, 1, 1, 1, 0, 0, 1, 1, 0, grain FROM unnest('{minute,hour}'::text[]) AS grain, generate_series(
    date_trunc('hour', now()) - interval '${DAYS_OF_HISTORY} days', now(), ('1 ' || grain)::interval
  ) AS bucket ON CONFLICT DO NOTHING`;

const IS_FOLLOWED = `
  SELECT FROM cursors, event_counter
  WHERE name = 'health' AND cursors.position = event_counter.position AND NOT EXISTS (SELECT FROM stats_changes)
    AND (SELECT size FROM audit_checkpoint) = event_counter.position`;

async function settle({ database }: Installation): Promise<void> {
  await until(() => sleep(500).then(allStored(database)));
  await until(() => sleep(500).then(async () => (await database.query(IS_FOLLOWED)).rows.length > 0));
  // Autovacuum would get there by itself; here it would fall into some of the timed calls by chance.
  await database.query('VACUUM (ANALYZE)');
}

async function timed({ service }: Installation, path: string): Promise<string> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = now();
    await service.request('GET', path);
    times.push(now() - start);
  }
  return `median ${ms(median(times))}, slowest ${ms(Math.max(...times))}`;
}

async function reportCalls(installation: Installation): Promise<void> {
  const { traffic, backlog, failing } = JSON.parse(await installation.service.request('GET', '/v1/overview'));
  if (traffic.total < DELIVERIES) throw new Error(`the overview counts only ${traffic.total} deliveries`);
  const monthAgo = new Date(Date.now() - DAYS_OF_HISTORY * 86_400_000).toISOString();
  const scene = `${whole(failing.destinations)} failing with ${whole(backlog.waiting)} waiting`;
  report(
    `overview of ${whole(ACCOUNTS)} accounts and ${whole(DELIVERIES)} deliveries; ${scene}`,
    await timed(installation, '/v1/overview'),
  );
  report('the same over 30 days', await timed(installation, `/v1/overview?since=${monthAgo}`));
  report("all accounts' failing destinations there, first page", await timed(installation, '/v1/failing-destinations'));
}

/** The staff home page on an ordinary bad day, and then with a failing destination in every account. */
export async function overview(stage: Stage): Promise<void> {
  const installation = await stage.install({ RETRY_SCHEDULE: '24h' });
  const { service, database } = installation;
  const failing = accountsNamed('failing', Math.ceil(ACCOUNTS * FAILING_SHARE));
  const well = accountsNamed('well', ACCOUNTS - failing.length);
  await stage.receiver.call('reset');
  await service.addAccounts(well, `${stage.origin}/ok`);
  await service.addAccounts(failing, `${stage.origin}/later`);
  progress('the accounts are in');
  await service.publish(batches([...well, ...failing], 'overview', DELIVERIES));
  await database.query(FILL_TOTALS);
  await settle(installation);
  await reportCalls(installation);

  const toOwnUrls = [...batches(well, 'outage', well.length)].map((array) =>
    array.map((message) => ({ ...message, webhook_url: `${stage.origin}/later/${message.account_id}` })),
  );
  await service.publish(toOwnUrls);
  await settle(installation);
  await reportCalls(installation);
  await stage.remove(installation);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { ms, progress, report, whole } from '../stage/report.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { batches, median, now } from '../stage/workload.js';

const FINISHED = Number(process.env.BENCH_DELIVERIES ?? 1_000_000);
const OWED = FINISHED / 10;
const ACCOUNT = 'owed';
const A = `/v1/accounts/${ACCOUNT}`;

/** The fields that are read here, of several routes. */
interface Answer {
  data: [{ id: string; url: string }];
  count: number;
  as_of: string;
}

/** One account has all the history, and then an outage that outlasts a schedule as long as the default one. */
export async function recover(stage: Stage): Promise<void> {
  const installation = await stage.install({ RETRY_SCHEDULE: '1ms,1ms,1ms,1ms,1ms' });
  const { service, database } = installation;
  const call = async (method: string, path: string, body?: object): Promise<{ time: number; answer: Answer }> => {
    const start = now();
    const answer = JSON.parse(await service.request(method, A + path, body && JSON.stringify(body)));
    return { time: now() - start, answer };
  };
  const timeList = async (): Promise<string> => {
    const times: number[] = [];
    for (let round = 0; round < 15; round++) times.push((await call('GET', '/undelivered')).time);
    return `median ${ms(median(times))}, slowest ${ms(Math.max(...times))}`;
  };
  const finished = async (): Promise<void> => {
    await until(() =>
      sleep(500).then(async () => (await database.query('SELECT FROM open_deliveries LIMIT 1')).rowCount === 0),
    );
    await until(allStored(database));
  };

  await service.addAccounts([ACCOUNT], `${stage.origin}/ok`);
  await service.publish(batches([ACCOUNT], 'arrived', FINISHED));
  await finished();
  const [{ id, url }] = (await call('GET', '/endpoints')).answer.data;
  await call('PATCH', `/endpoints/${id}`, { url: `${stage.origin}/down/${ACCOUNT}` });
  await service.publish(batches([ACCOUNT], 'failed', OWED));
  await finished();
  progress('the outage is over');
  await call('PATCH', `/endpoints/${id}`, { url });
  // Autovacuum would get there by itself; here it would fall into some of the timed calls by chance.
  await database.query('VACUUM (ANALYZE)');
  report(`undelivered list: ${whole(OWED)} owed, beside ${whole(FINISHED)} that arrived`, await timeList());

  await stage.receiver.call('reset');
  const dryRun = await call('POST', '/undelivered/recover', { dry_run: true });
  const start = now();
  const { time, answer } = await call('POST', '/undelivered/recover', { as_of: dryRun.answer.as_of });
  await finished();
  const { distinct, repeats } = await stage.receiver.call('counts');
  if (answer.count !== OWED || distinct !== OWED || repeats > 0) {
    throw new Error(`of ${OWED} owed, ${answer.count} were recovered and ${distinct} arrived, with ${repeats} repeats`);
  }
  report(
    'recovering them, while they are sent',
    `answered in ${ms(time)}, all arrived in ${ms(now() - start)}; the dry run takes ${ms(dryRun.time)}`,
  );
  await stage.remove(installation);
}

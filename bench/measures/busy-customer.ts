import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../test/harness/free-port.js';
import { ms, report, whole } from '../stage/report.js';
import type { Service } from '../stage/service.js';
import { allStored, until, type Stage } from '../stage/stage.js';
import { steady } from '../stage/steady.js';
import { batches, percentile } from '../stage/workload.js';

const AT_ONCE = 50;
const SECONDS = 8;
const HISTORY = 10_000;
const ACCOUNT = '/v1/accounts/busy';

type Call = [method: string, path: string, body?: object];

function callsTo(endpoint: string): Record<string, Call> {
  return {
    'lists of 1,000 deliveries': ['GET', `${ACCOUNT}/deliveries?limit=1000`],
    'lists of 1,000 messages': ['GET', `${ACCOUNT}/messages?limit=1000`],
    'reads of stats': ['GET', `${ACCOUNT}/stats`],
    'test sends': ['POST', `${endpoint}/test`],
    replays: ['POST', `${endpoint}/replay`, { since: '2020-01-01' }],
    'bulk retries': ['POST', `${ACCOUNT}/deliveries/retry`, { status: 'succeeded' }],
  };
}

/** Keeps so many of one call under way with the customer's own key, and gives how many were answered. */
async function keepCalling(url: string, key: string, [method, path, body]: Call, stop: AbortSignal): Promise<number> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  let answered = 0;
  const caller = async (): Promise<void> => {
    while (!stop.aborted) {
      // A signal of its own for each request, since fetch leaves a listener on the one that it is given.
      const signal = AbortSignal.any([stop]);
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), signal });
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}`);
      answered++;
    }
  };
  const unlessStopped = (error: unknown): void => {
    if (!stop.aborted) throw error;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, () => caller().catch(unlessStopped)));
  return answered;
}

async function countUnready(service: Service, stop: AbortSignal): Promise<number> {
  let failures = 0;
  for (; !stop.aborted; await sleep(100)) await service.request('GET', '/health/ready').catch(() => failures++);
  return failures;
}

/** How long publishing takes, and whether readiness holds, beside one customer who makes 50 of a call at once. */
export async function busyCustomer(stage: Stage): Promise<void> {
  const port = await freePort();
  const installation = await stage.install({ PORT: String(port) });
  const { service, database } = installation;
  await service.addAccounts(['quiet'], `${stage.origin}/timed`);
  await service.addAccounts(['busy'], `${stage.origin}/ok`);
  await stage.receiver.call('reset');
  await service.publish(batches(['busy'], 'history', HISTORY));
  await until(allStored(database));
  const newKey = JSON.stringify({ role: 'account', account_id: 'busy' });
  const { key } = JSON.parse(await service.request('POST', '/v1/api-keys', newKey));
  const [{ id }] = JSON.parse(await service.request('GET', `${ACCOUNT}/endpoints`)).data;

  for (const [name, call] of Object.entries(callsTo(`${ACCOUNT}/endpoints/${id}`))) {
    const stop = new AbortController();
    const during = sleep(SECONDS * 1000).then(() => stop.abort());
    const [{ sincePublish, sinceAccepted }, answered, unready] = await Promise.all([
      steady(stage, service, { accounts: ['quiet'], perSecond: 50, during }),
      keepCalling(`http://127.0.0.1:${port}`, key, call, stop.signal),
      countUnready(service, stop.signal),
    ]);
    const publishTimes = sincePublish.map((time, n) => time - (sinceAccepted[n] ?? NaN));
    report(
      `publish beside one customer's ${AT_ONCE} ${name} at once`,
      `p99 ${ms(percentile(publishTimes, 0.99))}; readiness failed ${unready} times; ${whole(answered)} calls answered`,
    );
  }
  await stage.remove(installation, 'SIGKILL');
}

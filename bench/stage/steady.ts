import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from './service.js';
import { until, type Stage } from './stage.js';
import { message, now } from './workload.js';

export interface Timing {
  /** From just before the request that published it. */
  sincePublish: number[];
  /** From the 202. A webhook can beat the answer, so this can be negative. */
  sinceAccepted: number[];
}

export interface Flow {
  accounts: string[];
  perSecond: number;
  /** Publishing goes on until this settles. */
  during: Promise<unknown>;
}

let runs = 0;

/** Publishes single messages to `timed` accounts by the clock, never waiting for an answer, and times each arrival. */
export async function steady(stage: Stage, service: Service, { accounts, perSecond, during }: Flow): Promise<Timing> {
  const run = `steady ${runs++}`;
  const sent: Promise<{ job: string; published: number; accepted: number }>[] = [];
  const publish = async (n: number): (typeof sent)[number] => {
    const one = message(accounts[n % accounts.length] ?? '', run, n);
    const published = now();
    await service.request('POST', '/v1/messages', JSON.stringify(one));
    return { job: one.data.job_id, published, accepted: now() };
  };
  let ended = false;
  const end = during.finally(() => (ended = true));
  for (const start = now(); !ended; await sleep(1)) {
    while (sent.length < ((now() - start) * perSecond) / 1000) sent.push(publish(sent.length));
  }
  await end;
  const messages = await Promise.all(sent);
  let arrivals = new Map<string, number>();
  await until(async () => {
    await sleep(200);
    arrivals = await stage.receiver.call('arrivals');
    return messages.every(({ job }) => arrivals.has(job));
  });
  return {
    sincePublish: messages.map(({ job, published }) => (arrivals.get(job) ?? NaN) - published),
    sinceAccepted: messages.map(({ job, accepted }) => (arrivals.get(job) ?? NaN) - accepted),
  };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '#client/rest';
import { outliveReader } from '../closed-output.js';
import { freePort, type LocalServer } from '../local-server.js';
import { Progress } from '../progress.js';
import { ownCommandLine } from '../shell.js';
import { stopSignal } from '../stop-signal.js';
import { table } from '../table.js';
import { counted, indented, note, print, styled } from '../terminal.js';
import { ACCOUNT, openReceiver, RECEIVERS } from './receivers.js';
import { traffic } from './traffic.js';

export interface DemoOptions {
  port?: number;
  rate: number;
  duration?: number;
  retrySchedule: string;
}

const TICK_MS = 250;
/** Published at once, so that the dashboard has something to show when it first opens. */
const OPENING_JOBS = 40;

export async function runDemo(options: DemoOptions): Promise<void> {
  outliveReader();
  // Closing the terminal must not leave the folder behind either.
  const stopped = stopSignal('SIGHUP');
  note('Starting an embedded server in a temporary folder…');
  const { loadSettings, startServer } = await import('#server');
  const dataDir = await mkdtemp(join(tmpdir(), 'pdfrelay-demo-'));
  try {
    // Not process.env: a DATABASE_URL or KAFKA_BROKERS meant for `serve` must never get made-up traffic.
    const settings = loadSettings({
      DATA_DIR: dataDir,
      PORT: String(options.port ?? (await freePort(3000))),
      RETRY_SCHEDULE: options.retrySchedule,
      REQUEST_TIMEOUT: '3s',
      LOG_LEVEL: 'error',
    });
    const server = await startServer(settings);
    const receivers: LocalServer[] = [];
    try {
      const key = settings.adminApiKey ?? '';
      const client = new Client({ url: server.url, key });
      await client.putAccount(ACCOUNT, { name: 'Demo account' });
      for (const receiver of RECEIVERS) receivers.push(await openReceiver(client, receiver));
      await print(await introduction(client, key, options));
      await publishTraffic(client, options, stopped);
    } finally {
      await server.close();
      await Promise.all(receivers.map((receiver) => receiver.close()));
    }
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function introduction(client: Client, key: string, { retrySchedule }: DemoOptions): Promise<string> {
  const link = await client.createDashboardLink(ACCOUNT, { name: 'demo', expires_in_seconds: 86_400 });
  const receivers = RECEIVERS.map(({ endpoint, character }) => [endpoint.description, character]);
  return `
Open the dashboard as the customer ${ACCOUNT}:

  ${styled('cyan', link.url)}

It has ${counted(receivers.length, 'endpoint')}, all on this machine. Retries come after ${retrySchedule}.

${indented(table(null, receivers))}

As an admin:

  ${client.url}/#token=${key}
  ${ownCommandLine('deliveries', 'list', '--account', ACCOUNT, '--url', client.url, '--key', key)}

Ctrl-C stops the demo and deletes its data.
`;
}

async function publishTraffic(client: Client, { rate, duration }: DemoOptions, stopped: AbortSignal): Promise<void> {
  const progress = new Progress();
  const nextJob = traffic();
  const startedAt = performance.now();
  let due = OPENING_JOBS;

  for (let tick = 0; !stopped.aborted && performance.now() - startedAt < (duration ?? Infinity) * 1000; tick++) {
    const messages = [];
    for (; due >= 1; due--) messages.push(...nextJob());
    if (messages.length > 0) await client.publishMany(messages);
    if (tick % 4 === 0) progress.update(await tally(client));
    await sleep(TICK_MS);
    // Traffic swells and ebbs over a few minutes.
    due += ((rate * TICK_MS) / 1000) * (1 + 0.6 * Math.sin(tick / 150));
  }
  progress.clear();
  await print(await tally(client));
}

async function tally(client: Client): Promise<string> {
  const { total, counts } = await client.getStats(ACCOUNT);
  const { succeeded, retrying, failed } = counts;
  return `${counted(total, 'delivery', 'deliveries')}: ${succeeded} succeeded, ${retrying} retrying, ${failed} failed`;
}

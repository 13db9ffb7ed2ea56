import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { verifyWebhook, type Client, type NewEndpoint } from '#client';
import { startLocalServer, type LocalServer } from '../local-server.js';

export const ACCOUNT = 'acct_demo';

type Answer = { status: number; body: string } | 'hang' | 'reset';

interface DemoReceiver {
  path: string;
  endpoint: Omit<NewEndpoint, 'url'>;
  character: string;
  latencyMs: number;
  /** `luck` is from 0 to 99, and the same for every attempt at one job. */
  answer(attempt: number, luck: number): Answer;
}

const OK = { status: 200, body: '{"received":true}' };

export const RECEIVERS: DemoReceiver[] = [
  {
    path: '/webhooks/pdfrelay',
    endpoint: { description: 'Production app' },
    character: 'healthy, but for a dropped connection now and then',
    latencyMs: 30,
    answer: (attempt, luck) => (luck < 3 && attempt === 1 ? 'reset' : OK),
  },
  {
    path: '/archive/documents',
    endpoint: { description: 'Document archive', event_types: ['job.completed'] },
    character: 'overloaded: some deliveries fail a few times, then get through',
    latencyMs: 120,
    answer(attempt, luck) {
      if (luck < 18 && attempt <= 1 + (luck % 4))
        return { status: 503, body: 'Service Unavailable: the queue is full' };
      return luck >= 97 && attempt === 1 ? 'hang' : OK;
    },
  },
  {
    path: '/batches/progress',
    endpoint: { description: 'Batch tracker', event_types: ['batch.item.completed', 'batch.completed'] },
    character: 'healthy, and opted in to batch items',
    latencyMs: 15,
    answer: () => OK,
  },
  {
    path: '/alerts/failed-jobs',
    endpoint: { description: 'Failure alerts', event_types: ['job.failed'] },
    character: 'has a bug: about half of its deliveries fail for good',
    latencyMs: 50,
    answer: (_, luck) => (luck < 50 ? { status: 500, body: `{"error":"KeyError: 'download_url'"}` } : OK),
  },
];

/** Starts a receiver on a free loopback port, and saves it as an endpoint of the demo's account. */
export async function openReceiver(client: Client, receiver: DemoReceiver): Promise<LocalServer> {
  let { secret } = await client.getSecret(ACCOUNT);

  async function isGenuine(body: Buffer, { headers }: IncomingMessage): Promise<boolean> {
    if (passes(() => verifyWebhook(body, headers, secret))) return true;
    // The visitor may have rotated the secret in the dashboard.
    ({ secret } = await client.getSecret(ACCOUNT));
    return passes(() => verifyWebhook(body, headers, secret));
  }

  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(request);
    const attempt = Number(request.headers['x-pdfrelay-attempt']);
    const subject = /"(?:job|batch)_id":"[^"]*"/.exec(body.toString())?.[0] ?? '';
    const luck = createHash('sha256').update(receiver.path).update(subject).digest().readUInt16BE() % 100;
    const answer = (await isGenuine(body, request)) ? receiver.answer(attempt, luck) : { status: 401, body: '' };

    await sleep(receiver.latencyMs * (0.5 + 3 * Math.random() ** 4));
    if (answer === 'reset') request.socket.resetAndDestroy();
    else if (answer !== 'hang') response.writeHead(answer.status).end(answer.body);
  }

  const server = await startLocalServer((request, response) => {
    receive(request, response).catch(() => response.destroy());
  });
  try {
    await client.createEndpoint(ACCOUNT, { ...receiver.endpoint, url: server.url + receiver.path });
    return server;
  } catch (error) {
    await server.close();
    throw error;
  }
}

function passes(check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}

import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expose } from './expose.js';
import { now, secretOf } from './workload.js';

const TOKEN = JSON.stringify({ access_token: 'bench-token', token_type: 'Bearer', expires_in: 3600 });
const secrets = new Map<string, string>();
const delivered = new Set<string>();
const arrivals = new Map<string, number>();
const gated = new Set<() => void>();
let hanging = new Set<string>();
const outageAnswers = new Map<string, number[]>();
let gateIsOpen = false;
let [repeats, badSignatures, handshakes] = [0, 0, 0];

/**
 * The path's first part says how to answer. `gate` hangs until it is opened. `timed` notes each arrival's time, and so does
 * `timed-100ms`, which takes that long to answer. `outage` hangs for the accounts that are set to hang.
 */
function receive(request: IncomingMessage, response: ServerResponse, body: Buffer): void {
  const [, behaviour, account = ''] = (request.url ?? '').split('/');
  if (behaviour === 'token') return void response.setHeader('content-type', 'application/json').end(TOKEN);
  if (!secrets.has(account)) secrets.set(account, secretOf(account));
  const signature = createHmac('sha256', secrets.get(account) ?? '')
    .update(body)
    .digest('hex');
  if (signature !== request.headers['x-pdfrelay-signature']) {
    badSignatures++;
    return void response.writeHead(401).end();
  }
  if (request.headers['x-request-on-connection'] === '1') handshakes++;
  const accept = (): void => {
    const id = String(request.headers['webhook-id']);
    if (delivered.has(id)) repeats++;
    delivered.add(id);
    response.end('ok');
  };
  if (behaviour?.startsWith('timed')) arrivals.set(JSON.parse(body.toString()).data.job_id, now());
  if (behaviour === 'later') response.writeHead(503, { 'Retry-After': '3600' }).end();
  else if (behaviour === 'flaky' && request.headers['x-pdfrelay-attempt'] === '1') response.writeHead(500).end();
  else if (behaviour === 'down') response.writeHead(500).end();
  else if (behaviour === 'slow') setTimeout(accept, 200);
  else if (behaviour === 'timed-100ms') setTimeout(accept, 100);
  else if (behaviour === 'outage') {
    if (hanging.has(account)) return;
    outageAnswers.get(account)?.push(now());
    accept();
  } else if (behaviour === 'gate' && !gateIsOpen) {
    gated.add(accept);
    response.on('close', () => gated.delete(accept));
  } else accept();
}

const server = createServer((request, response) => {
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => receive(request, response, Buffer.concat(chunks)));
});
await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');

const methods = {
  origin: (): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  counts: (): { distinct: number; repeats: number; badSignatures: number; handshakes: number } => ({
    distinct: delivered.size,
    repeats,
    badSignatures,
    handshakes,
  }),
  arrivals: (): Map<string, number> => arrivals,
  hang(accounts: string[]): void {
    hanging = new Set(accounts);
  },
  /** Their new requests are answered from now on, and the times are noted. */
  comeBack(accounts: string[]): void {
    for (const account of accounts) if (hanging.delete(account)) outageAnswers.set(account, []);
  },
  answersSinceComingBack: (): number[][] => [...outageAnswers.values()],
  openGate(): void {
    gateIsOpen = true;
    gated.forEach((accept) => accept());
  },
  reset(): void {
    delivered.clear();
    arrivals.clear();
    hanging.clear();
    outageAnswers.clear();
    gateIsOpen = false;
    repeats = 0;
  },
};
export type ReceiverMethods = typeof methods;
expose(methods);

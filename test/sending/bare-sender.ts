import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import {
  AddressPolicy,
  type Attempt,
  type AttemptResult,
  generateSecret,
  Sender,
  type SenderOptions,
  Signer,
  Target,
} from '#sender';
import { type Receiver, type ReceiverOptions, type Script, startReceiver } from '../harness/receiver.js';

export const secret = generateSecret();
export const body = Buffer.from('{"event":"job.completed","timestamp":"2025-01-15T10:30:02Z","data":{"job_id":"é😀"}}');

type Send = (url: string, headers?: Record<string, string>, fields?: Partial<Attempt>) => Promise<AttemptResult>;

/** A sender with no server around it, closed when the test ends. Every host name leads to 127.0.0.1. */
export function bareSender(options: Partial<SenderOptions> = {}): { send: Send; sender: Sender } {
  const sender = new Sender({
    policy: new AddressPolicy({ allowedNetworks: ['127.0.0.0/8', '::1/128'], allowHttp: false }),
    timeoutMs: 60_000,
    userAgent: 'pdfRelay-Webhooks/test',
    lookup: async () => ['127.0.0.1'],
    ...options,
  });
  onTestFinished(() => sender.close());
  const attempt = {
    signer: new Signer(secret, null),
    accountId: 'acct_1',
    deliveryId: 'dlv_1',
    messageId: 'msg_1',
    dedupKey: 'key_1',
    event: 'job.completed',
  };
  return {
    sender,
    send: (url, headers, fields) =>
      sender.send({ ...attempt, target: new Target(url, headers), number: 3, body, at: new Date(), ...fields }),
  };
}

/** A receiver that is closed when the test ends. */
export async function receiverForTest(script?: Script, options?: ReceiverOptions): Promise<Receiver> {
  const receiver = await startReceiver(script, options);
  onTestFinished(() => receiver.close());
  return receiver;
}

/** Makes a server listen on loopback until the test ends, and gives its port. */
export async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A receiver that knows no HTTP: the test has its sockets. */
export function listen(onSocket: (socket: Socket) => void): Promise<number> {
  return portOf(createServer((socket) => onSocket(socket.on('error', () => {}).resume())));
}

import { onTestFinished } from 'vitest';
import { AddressPolicy, type AttemptResult, generateSecret, Sender, type SenderOptions, Signer, Target } from '#sender';
import { type Receiver, type ReceiverOptions, type Script, startReceiver } from '../harness/receiver.js';

export const secret = generateSecret();
export const body = Buffer.from('{"event":"job.completed","timestamp":"2025-01-15T10:30:02Z","data":{"job_id":"é😀"}}');

type Send = (url: string, headers?: Record<string, string>) => Promise<AttemptResult>;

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
  const attempt = { signer: new Signer(secret, null), deliveryId: 'dlv_1', messageId: 'msg_1', event: 'job.completed' };
  return {
    sender,
    send: (url, headers) =>
      sender.send({ ...attempt, target: new Target(url, headers), number: 3, body, at: new Date() }),
  };
}

/** A receiver that is closed when the test ends. */
export async function receiverForTest(script?: Script, options?: ReceiverOptions): Promise<Receiver> {
  const receiver = await startReceiver(script, options);
  onTestFinished(() => receiver.close());
  return receiver;
}

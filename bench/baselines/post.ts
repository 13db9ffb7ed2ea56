import { createHmac } from 'node:crypto';
import { Agent } from 'undici';
import { secretOf, type BenchMessage } from '../stage/workload.js';

const agent = new Agent();
const keys = new Map<string, { secret: string; standard: Buffer }>();

/** The same body, headers and two signatures as the service sends, through undici's `request`. */
export async function signAndPost(origin: string, { event, account_id, timestamp, data }: BenchMessage): Promise<void> {
  let key = keys.get(account_id);
  if (!key) {
    const secret = secretOf(account_id);
    keys.set(account_id, (key = { secret, standard: Buffer.from(secret.slice(6), 'base64') }));
  }
  const body = JSON.stringify({ event, timestamp, data });
  const seconds = String(Math.floor(Date.now() / 1000));
  const standard = createHmac('sha256', key.standard).update(`${data.job_id}.${seconds}.${body}`).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'pdfRelay-Webhooks/baseline',
    'x-pdfrelay-signature': createHmac('sha256', key.secret).update(body).digest('hex'),
    'x-pdfrelay-event': event,
    'x-pdfrelay-message': data.job_id,
    'x-pdfrelay-attempt': '1',
    'webhook-id': data.job_id,
    'webhook-timestamp': seconds,
    'webhook-signature': `v1,${standard}`,
  };
  const answer = await agent.request({ origin, path: `/ok/${account_id}`, method: 'POST', headers, body });
  await answer.body.dump();
  if (answer.statusCode !== 200) throw new Error(`the receiver answered ${answer.statusCode}`);
}

import type { IncomingHttpHeaders, IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { verifyWebhook, WebhookVerificationError } from '#client';
import { describeFailure } from '../failure.js';
import { note } from '../terminal.js';
import type { SecretSource } from './secrets.js';

export interface Behaviour {
  /** Attempts up to this number are failed. */
  failFirst: number;
  failWith: number;
  delayMs: number;
}

export interface Arrival {
  received_at: string;
  path: string;
  event: string | null;
  delivery_id: string | null;
  attempt: number;
  /** Null when there is no secret to verify with. */
  verified: boolean | null;
  error: string | null;
  answered: number;
  /** The body's text, if it is not JSON. */
  payload: unknown;
}

/** A receiver as a customer would write it: 401 to a bad signature, else 200, or the failure that was asked for. */
export function receiver(
  secrets: SecretSource | null,
  behaviour: Behaviour,
  report: (arrival: Arrival) => Promise<void>,
): RequestListener {
  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST') return answer(response.setHeader('allow', 'POST'), 405, 'POST webhooks here.');
    const { headers } = request;
    const body = await buffer(request);
    const error = secrets && (await whyUnverified(body, headers, secrets));
    const attempt = Number(headers['x-pdfrelay-attempt']) || 1;
    const status = error ? 401 : attempt <= behaviour.failFirst ? behaviour.failWith : 200;

    await report({
      received_at: new Date().toISOString(),
      path: request.url ?? '/',
      event: headers['x-pdfrelay-event']?.toString() ?? null,
      delivery_id: headers['webhook-id']?.toString() ?? null,
      attempt,
      verified: secrets && error === null,
      error,
      answered: status,
      payload: jsonOrText(body.toString()),
    });
    if (behaviour.delayMs > 0) await sleep(behaviour.delayMs, undefined, { ref: false });
    answer(response, status, error ?? (status === 200 ? 'OK' : 'Failed on purpose.'));
  }

  return (request, response) => {
    receive(request, response).catch((error: unknown) => {
      note(`A request broke off: ${describeFailure(error)}`);
      response.destroy();
    });
  };
}

async function whyUnverified(body: Buffer, headers: IncomingHttpHeaders, source: SecretSource): Promise<string | null> {
  if (check(body, headers, source.current()) === null) return null;
  await source.refresh();
  return check(body, headers, source.current());
}

function check(body: Buffer, headers: IncomingHttpHeaders, secrets: string[]): string | null {
  if (secrets.length === 0) return "The account's secret could not be read.";
  try {
    // A request made by hand may carry the body's signature alone. Nothing acts on it here, so its age is no risk.
    const header = 'webhook-signature' in headers ? 'webhook-signature' : 'x-pdfrelay-signature';
    verifyWebhook(body, headers, secrets, { header });
    return null;
  } catch (error) {
    if (error instanceof WebhookVerificationError) return error.message;
    throw error;
  }
}

function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

import { hash } from 'node:crypto';
import type { Header, KindRequest } from './kinds/kind.js';
import type { RateLimit } from './rate-gates.js';
import type { Signer } from './sign.js';
import type { Target } from './target.js';

export interface Attempt {
  target: Target;
  signer: Signer;
  accountId: string;
  deliveryId: string;
  messageId: string;
  dedupKey: string;
  /** Where the message is being sent once more after it arrived: the dedup key that it had the first time. */
  firstDedupKey?: string;
  event: string;
  /** Counts from 1. */
  number: number;
  /** The webhook's own body, which the target may reshape. */
  body: Buffer;
  at: Date;
  /** Opens a connection even if an idle one is at hand, so that the result cannot be `staleConnection`. */
  newConnection?: boolean;
  /** Sent as a header, unless the endpoint has one of that name. */
  traceparent?: string;
  /** When the last attempt was recorded, if its answer was a 401 or 403: older access tokens may be dead. */
  tokenRefusedAt?: Date;
  /** Asks for an access token even if one is at hand. */
  newToken?: boolean;
  /** For the attempt after one that `needsTls12`, with `newConnection`. */
  overTls12?: boolean;
  /** Checked once the token and the connection are there, right before the request is written. */
  rateLimit?: RateLimit;
}

const PRINTABLE_ASCII = /^[\x20-\x7e]*$/;
const UNSENDABLE =
  "The request was not sent, because one of its headers is not valid. Save the endpoint's headers again.";

export type BuiltRequest = { ok: true; request: KindRequest; sentSha256?: string } | { ok: false; reason: string };

/**
 * Shapes the body, signs it, and has the target's kind make a request of it. It is refused if a value could break out
 * of its header line: what is checked on the way in is checked again here, because nothing after this would notice.
 */
export function buildRequest(attempt: Attempt): BuiltRequest {
  const { target, signer, accountId, deliveryId, messageId, dedupKey, firstDedupKey = dedupKey, event } = attempt;
  const traceparent = target.hasTraceparent ? '' : (attempt.traceparent ?? '');
  const values = event + messageId + dedupKey + deliveryId + traceparent;
  if (!target.isSendable || !PRINTABLE_ASCII.test(values)) return { ok: false, reason: UNSENDABLE };
  const shaped = target.shape(attempt.body);
  if (!shaped.ok) return shaped;

  const { body } = shaped;
  const timestamp = String(Math.floor(attempt.at.getTime() / 1000));
  const headers: Header[] = [
    ['X-PdfRelay-Signature', signer.pdfRelaySignature(body)],
    ['X-PdfRelay-Event', event],
    ['X-PdfRelay-Message', messageId],
    ['X-PdfRelay-Dedup-Key', dedupKey],
    ['X-PdfRelay-Attempt', String(attempt.number)],
    ['webhook-id', deliveryId],
    ['webhook-timestamp', timestamp],
    ['webhook-signature', signer.standardSignature(deliveryId, timestamp, body)],
  ];
  if (traceparent) headers.push(['traceparent', traceparent]);
  const request = target.kind.request({ accountId, dedupKey, firstDedupKey, body, headers }, target.address);
  return { ok: true, request, sentSha256: body === attempt.body ? undefined : hash('sha256', body) };
}

/** The whole request, to be sent with one write. */
export function requestBytes(request: KindRequest, target: Target, userAgent: string, token: string | null): Buffer {
  const { method, path, contentType, headers, body } = request;
  let head =
    `${method} ${path} HTTP/1.1\r\n${target.headerLines}` +
    (token === null ? '' : `Authorization: Bearer ${token}\r\n`) +
    `Content-Type: ${contentType}\r\nContent-Length: ${body.length}\r\nUser-Agent: ${userAgent}\r\n`;
  for (const header of headers) head += `${header[0]}: ${header[1]}\r\n`;
  head += '\r\n';
  const bytes = Buffer.allocUnsafe(head.length + body.length);
  bytes.set(body, bytes.write(head, 'latin1'));
  return bytes;
}

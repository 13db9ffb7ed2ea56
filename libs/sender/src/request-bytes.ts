import type { Signer } from './sign.js';
import type { Target } from './target.js';

export interface Attempt {
  target: Target;
  signer: Signer;
  deliveryId: string;
  messageId: string;
  dedupKey: string;
  event: string;
  /** Counts from 1. */
  number: number;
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
  /** Asked once the token and the connection are there, right before the request is written. */
  mayLeave?: () => boolean;
}

const PRINTABLE_ASCII = /^[\x20-\x7e]*$/;

/**
 * The whole signed request, to be sent with one write. Null if a value could break out of its header line: what is
 * checked on the way in is checked again here, because nothing after this would notice.
 */
export function requestBytes(attempt: Attempt, userAgent: string, accessToken: string | null): Buffer | null {
  const { target, signer, deliveryId, messageId, dedupKey, event, number, body, at } = attempt;
  const traceparent = target.hasTraceparent ? '' : (attempt.traceparent ?? '');
  const values = userAgent + event + messageId + dedupKey + deliveryId + traceparent;
  if (target.requestStart === null || !PRINTABLE_ASCII.test(values)) return null;

  const timestamp = String(Math.floor(at.getTime() / 1000));
  const head =
    target.requestStart +
    (accessToken === null ? '' : `Authorization: Bearer ${accessToken}\r\n`) +
    'Content-Type: application/json\r\n' +
    `Content-Length: ${body.length}\r\n` +
    `User-Agent: ${userAgent}\r\n` +
    `X-PdfRelay-Signature: ${signer.pdfRelaySignature(body)}\r\n` +
    `X-PdfRelay-Event: ${event}\r\n` +
    `X-PdfRelay-Message: ${messageId}\r\n` +
    `X-PdfRelay-Dedup-Key: ${dedupKey}\r\n` +
    `X-PdfRelay-Attempt: ${number}\r\n` +
    (traceparent && `traceparent: ${traceparent}\r\n`) +
    `webhook-id: ${deliveryId}\r\n` +
    `webhook-timestamp: ${timestamp}\r\n` +
    `webhook-signature: ${signer.standardSignature(deliveryId, timestamp, body)}\r\n\r\n`;
  const bytes = Buffer.allocUnsafe(head.length + body.length);
  bytes.set(body, bytes.write(head, 'latin1'));
  return bytes;
}

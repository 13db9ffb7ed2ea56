import { createHmac, timingSafeEqual, verify, type KeyObject } from 'node:crypto';
import { isPublicKey, readPublicKey } from './public-key.js';
import type { WebhookPayload } from './webhooks.js';

/** A Fetch `Headers`, or a plain object such as Node's `request.headers`, with names in any case. */
export type WebhookHeaders =
  { get(name: string): string | null | undefined } | Readonly<Record<string, string | readonly string[] | undefined>>;

export interface VerifyOptions {
  /**
   * The signature to trust. `webhook-signature`, the default, also covers the delivery's id and the attempt's time.
   * `x-pdfrelay-signature` covers the body alone, so a recorded request passes for ever. Neither falls back to the
   * other: if it did, dropping a header would be enough to get past the check of the time.
   */
  header?: 'webhook-signature' | 'x-pdfrelay-signature';
  /** How far `webhook-timestamp` may be from `now`, either way. Default: 300. */
  toleranceSeconds?: number;
  now?: Date;
}

export type VerificationFailure = 'missing_header' | 'malformed_header' | 'wrong_signature' | 'stale' | 'not_a_webhook';

/** The request cannot be trusted: answer 401. The message holds no secret and nothing from the request's text. */
export class WebhookVerificationError extends Error {
  override readonly name = 'WebhookVerificationError';
  readonly reason: VerificationFailure;

  constructor(reason: VerificationFailure, message: string) {
    super(message);
    this.reason = reason;
  }
}

/**
 * Checks that a request was signed with one of `secrets`, and returns its payload. An entry that begins with `whpk_`
 * is the account's public key, and checks the `v1a` signature.
 * Entries of `secrets` that are not set are passed over, so `[current, previous]` works outside a rotation too.
 *
 * @throws WebhookVerificationError when the request is at fault.
 * @throws TypeError when the calling code is: no secret, a damaged public key, or a body that was parsed already.
 */
export function verifyWebhook(
  rawBody: string | Uint8Array | ArrayBuffer,
  headers: WebhookHeaders,
  secrets: string | undefined | readonly (string | null | undefined)[],
  options: VerifyOptions = {},
): WebhookPayload {
  const body = bytesOf(rawBody);
  const given = [secrets].flat().filter((secret): secret is string => typeof secret === 'string' && secret !== '');
  if (given.length === 0) throw new TypeError('verifyWebhook was given no secret. Is PDFRELAY_WEBHOOK_SECRET set?');

  // Anybody may know a public key, so it must never serve as the key of an HMAC.
  const keys = {
    secrets: given.filter((it) => !isPublicKey(it)),
    publicKeys: given.filter(isPublicKey).map(readPublicKey),
  };

  if (options.header === 'x-pdfrelay-signature') checkBodySignature(body, headers, keys.secrets);
  else checkStandardSignature(body, headers, keys, options);
  return payloadOf(body);
}

function checkBodySignature(body: Buffer, headers: WebhookHeaders, secrets: string[]): void {
  if (secrets.length === 0)
    throw new TypeError('A public key cannot verify x-pdfrelay-signature: that needs the secret.');
  const signature = required(headers, 'x-pdfrelay-signature', /^[0-9a-f]{64}$/, '64 lowercase hex digits');
  const expected = secrets.map((secret) => createHmac('sha256', secret).update(body).digest());
  if (!anyEqual([Buffer.from(signature, 'hex')], expected)) throw mismatch('x-pdfrelay-signature', 'secret');
}

const V1 = /(?<=(?:^|\s)v1,)[A-Za-z0-9+/]{43}=(?=$|[\s,])/;
const V1A = /(?<=(?:^|\s)v1a,)[A-Za-z0-9+/]{86}==(?=$|[\s,])/;
const V1_OR_V1A = new RegExp(`${V1.source}|${V1A.source}`);

function checkStandardSignature(
  body: Buffer,
  headers: WebhookHeaders,
  { secrets, publicKeys }: { secrets: string[]; publicKeys: KeyObject[] },
  { toleranceSeconds = 300, now = new Date() }: VerifyOptions,
): void {
  const form = publicKeys.length === 0 ? V1 : V1_OR_V1A;
  const formInWords = secrets.length === 0 ? '"v1a," and 88 characters of base64' : '"v1," and 44 characters of base64';
  const list = required(headers, 'webhook-signature', form, formInWords);
  const id = required(headers, 'webhook-id', /^[^.]+$/, "a delivery's id");
  const timestamp = required(headers, 'webhook-timestamp', /^\d{1,12}$/, 'a time in Unix seconds');

  const signed = Buffer.concat([Buffer.from(`${id}.${timestamp}.`), body]);
  const expected = secrets.map((secret) => createHmac('sha256', standardKey(secret)).update(signed).digest());
  const matches =
    anyEqual(signaturesIn(list, V1), expected) ||
    publicKeys.some((key) => signaturesIn(list, V1A).some((signature) => verify(null, signed, key, signature)));
  if (!matches && secrets.length === 0 && !V1A.test(list)) {
    throw new WebhookVerificationError(
      'wrong_signature',
      'The webhook-signature header has no v1a signature. Check that the account has public_key_signatures on.',
    );
  }
  if (!matches) throw mismatch('webhook-signature', secrets.length === 0 ? 'public key' : 'secret');

  const age = Math.round(now.getTime() / 1000 - Number(timestamp));
  // Negated so that a tolerance of NaN refuses every request instead of none.
  if (!(Math.abs(age) <= toleranceSeconds)) {
    throw new WebhookVerificationError(
      'stale',
      `The request was signed ${age < 0 ? `${-age} s in the future` : `${age} s ago`}, and ${toleranceSeconds} s ` +
        "are allowed. It is a recording, or this machine's clock is wrong.",
    );
  }
}

/** An imported secret that is not `whsec_` and base64, padded or not, is its own key. */
function standardKey(secret: string): Buffer {
  const encoded = /^whsec_((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?)$/.exec(secret)?.[1];
  return encoded ? Buffer.from(encoded, 'base64') : Buffer.from(secret);
}

function signaturesIn(list: string, form: RegExp): Buffer[] {
  return [...list.matchAll(new RegExp(form, 'g'))].map(([signature]) => Buffer.from(signature, 'base64'));
}

function anyEqual(signatures: Buffer[], expected: Buffer[]): boolean {
  return expected.some((digest) => signatures.some((signature) => timingSafeEqual(signature, digest)));
}

function mismatch(name: string, key: 'secret' | 'public key'): WebhookVerificationError {
  return new WebhookVerificationError(
    'wrong_signature',
    `The ${name} header does not match. Check that the ${key} is this account's, and that the body is as it arrived.`,
  );
}

function required(headers: WebhookHeaders, name: string, form: RegExp, formInWords: string): string {
  const value = headerOf(headers, name);
  if (value === '') {
    const advice =
      name === 'webhook-signature' && headerOf(headers, 'x-pdfrelay-signature') !== ''
        ? " To trust X-PdfRelay-Signature, which has no time limit, pass { header: 'x-pdfrelay-signature' }."
        : '';
    throw new WebhookVerificationError('missing_header', `The request has no ${name} header.${advice}`);
  }
  if (form.test(value)) return value;
  throw new WebhookVerificationError('malformed_header', `The ${name} header must be ${formInWords}.`);
}

function headerOf(headers: WebhookHeaders, name: string): string {
  const value: unknown =
    typeof headers.get === 'function'
      ? headers.get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  return [value]
    .flat()
    .filter((part) => typeof part === 'string')
    .join(' ')
    .trim();
}

function bytesOf(body: unknown): Buffer {
  if (typeof body === 'string') return Buffer.from(body);
  if (body instanceof ArrayBuffer) return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  throw new TypeError(
    `verifyWebhook needs the body as it arrived, as a string or bytes, and got ${body ? 'a parsed one' : 'none'}. ` +
      "In Express, give this route express.raw({ type: 'application/json' }), ahead of express.json().",
  );
}

function payloadOf(body: Buffer): WebhookPayload {
  let payload: unknown;
  try {
    payload = JSON.parse(body.toString());
  } catch {
    payload = undefined;
  }
  if (isPayload(payload)) return payload;
  throw new WebhookVerificationError('not_a_webhook', 'The signature matches, but the body is not a webhook payload.');
}

// Any event type passes, so that adding one does not make old receivers answer 401.
function isPayload(value: unknown): value is WebhookPayload {
  return typeof value === 'object' && value !== null && 'event' in value && 'data' in value;
}

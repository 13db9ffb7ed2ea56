import { createHmac, createPrivateKey, createSecretKey, type KeyObject, randomBytes, sign } from 'node:crypto';

const PREFIX = 'whsec_';
const BASE64 = /^(?=.)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/;

export function generateSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

/** Standard Webhooks keys with the decoded part of a `whsec_` secret, and with the bytes of any other. */
function standardKey(secret: string): KeyObject {
  const encoded = secret.slice(PREFIX.length);
  return secret.startsWith(PREFIX) && BASE64.test(encoded)
    ? createSecretKey(encoded, 'base64')
    : createSecretKey(secret, 'utf8');
}

/**
 * Signs for one account or endpoint. Give `previousSecret` only while a rotation's overlap lasts. Each of
 * `signingKeys`, which come from `generateSigningKey`, adds a `v1a` signature.
 */
export class Signer {
  readonly #pdfRelayKey: KeyObject;
  readonly #standardKeys: readonly KeyObject[];
  readonly #signingKeys: readonly KeyObject[];

  constructor(secret: string, previousSecret: string | null, signingKeys: readonly string[] = []) {
    // This header has room for one signature, so it stays on the secret that the receiver is known to have.
    this.#pdfRelayKey = createSecretKey(previousSecret ?? secret, 'utf8');
    this.#standardKeys = (previousSecret === null ? [secret] : [secret, previousSecret]).map(standardKey);
    this.#signingKeys = signingKeys.map((key) => createPrivateKey(key));
  }

  /** The value of `X-PdfRelay-Signature`. */
  pdfRelaySignature(body: Buffer): string {
    return createHmac('sha256', this.#pdfRelayKey).update(body).digest('hex');
  }

  /** The value of `webhook-signature`, for the given values of `webhook-id` and `webhook-timestamp`. */
  standardSignature(id: string, timestamp: string, body: Buffer): string {
    const prefix = `${id}.${timestamp}.`;
    const signatures = this.#standardKeys.map(
      (key) => `v1,${createHmac('sha256', key).update(prefix).update(body).digest('base64')}`,
    );
    for (const key of this.#signingKeys) {
      signatures.push(`v1a,${sign(null, Buffer.concat([Buffer.from(prefix), body]), key).toString('base64')}`);
    }
    return signatures.join(' ');
  }
}

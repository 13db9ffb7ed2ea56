import { createPublicKey, type KeyObject } from 'node:crypto';

export function isPublicKey(text: string): boolean {
  return text.trimStart().startsWith('whpk_');
}

/** Standard Webhooks writes an Ed25519 public key as `whpk_` and its 32 bytes in base64. */
export function readPublicKey(text: string): KeyObject {
  const encoded = /^whpk_([A-Za-z0-9+/]{43})=?$/.exec(text.trim())?.[1];
  if (!encoded) throw new TypeError('A public key must be whpk_ and 44 characters of base64. Was all of it copied?');
  const x = Buffer.from(encoded, 'base64').toString('base64url');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

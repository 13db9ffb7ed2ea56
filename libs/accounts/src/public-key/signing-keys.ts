import { sha256Hex, type Cipher } from '#platform';
import { generateSigningKey, publicKeyOf } from '#sender';
import type { NewKeyPair } from '../events.js';

export function publicKeyDigest(signingKey: string): string {
  return sha256Hex(publicKeyOf(signingKey));
}

/** The key is random. One derived from the secret could be worked out by any receiver that holds the secret. */
export function newKeyPair(cipher: Cipher): { data: NewKeyPair; values: { signing_key: Buffer } } {
  const signingKey = generateSigningKey();
  return { data: { public_key_sha256: publicKeyDigest(signingKey) }, values: { signing_key: cipher.seal(signingKey) } };
}

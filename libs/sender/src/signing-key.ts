import { createPrivateKey, generateKeyPairSync } from 'node:crypto';

/** A new Ed25519 private key for `v1a` signatures, in PEM. Store it encrypted. */
export function generateSigningKey(): string {
  return generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  }).privateKey;
}

/** What a receiver verifies with, as Standard Webhooks writes it: `whpk_` and the key's 32 bytes in base64. */
export function publicKeyOf(signingKey: string): string {
  const { x = '' } = createPrivateKey(signingKey).export({ format: 'jwk' });
  return `whpk_${Buffer.from(x, 'base64url').toString('base64')}`;
}

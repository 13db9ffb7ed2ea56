import { sha256Hex, type Cipher } from '#platform';
import { generateSigningKey, publicKeyOf } from '#sender';
import type { AccountEntity } from '../accounts/account.entity.js';
import type { NewKeyPair } from '../events.js';

export function publicKeyDigest(signingKey: string): string {
  return sha256Hex(publicKeyOf(signingKey));
}

/**
 * An account gets its key pair when it first asks for these signatures. It keeps the pair while they are off, so that
 * turning them on again breaks no receiver.
 */
export function setPublicKeySignatures(account: AccountEntity, enabled: boolean, cipher: Cipher): NewKeyPair {
  account.publicKeySignatures = enabled;
  return enabled && account.sealedSigningKey === null ? makeKeyPair(account, cipher) : {};
}

/** Call it once the secret is rotated: the old key goes on signing for as long as the old secret does. */
export function rotateKeyPair(account: AccountEntity, cipher: Cipher): NewKeyPair {
  if (account.sealedSigningKey === null) return {};
  account.sealedPreviousSigningKey = account.previousExpiresAt && account.sealedSigningKey;
  return makeKeyPair(account, cipher);
}

/** The key is random. One derived from the secret could be worked out by any receiver that holds the secret. */
function makeKeyPair(account: AccountEntity, cipher: Cipher): NewKeyPair {
  const signingKey = generateSigningKey();
  account.sealedSigningKey = cipher.seal(signingKey);
  return { public_key_sha256: publicKeyDigest(signingKey) };
}

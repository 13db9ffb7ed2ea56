import { type Bytes, fromBase64, sha256, toHex } from './bytes.js';
import { ReceiptVerificationError } from './failure.js';

// The signature types of https://c2sp.org/signed-note.
export const LOG_SIGNATURE = 0x01;
export const COSIGNATURE = 0x04;

export const KEY_ID_BYTES = 4;
const KEY_BYTES = 32;

export interface WitnessKey {
  name: string;
  id: string;
  publicKey: Bytes;
}

/** In hex. With the name, it tells which of a note's signatures are this key's. */
export async function keyId(name: string, type: number, publicKey: Bytes): Promise<string> {
  return toHex((await sha256(`${name}\n`, type, publicKey)).slice(0, KEY_ID_BYTES));
}

export function parsePublicKey(text: string): Bytes {
  const key = fromBase64(text.trim());
  if (key?.length === KEY_BYTES) return key;
  throw new ReceiptVerificationError(
    'key',
    'The public key must be 32 bytes in base64: 44 characters that end in "=".',
  );
}

export async function parseWitnessKey(text: string): Promise<WitnessKey> {
  const [, name = '', id, encoded = ''] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(text.trim()) ?? [];
  const typed = fromBase64(encoded);
  const publicKey = typed?.length === 1 + KEY_BYTES && typed[0] === COSIGNATURE && typed.slice(1);
  if (publicKey && id === (await keyId(name, COSIGNATURE, publicKey))) return { name, id, publicKey };
  throw new ReceiptVerificationError(
    'key',
    "A witness's key must be its Ed25519 verifier key for cosignatures, written name+id+key. Check it for a typo.",
  );
}

export async function isSignedBy(publicKey: Bytes, signature: Bytes, message: Bytes): Promise<boolean> {
  const key = await crypto.subtle.importKey('raw', publicKey, 'Ed25519', false, ['verify']);
  return crypto.subtle.verify('Ed25519', key, signature, message);
}

/** Browsers give WebCrypto only to pages on HTTPS or localhost, and older ones lack Ed25519. */
export async function requireEd25519(): Promise<void> {
  try {
    await crypto.subtle.generateKey('Ed25519', false, ['sign', 'verify']);
  } catch {
    throw new ReceiptVerificationError(
      'unsupported',
      'Signatures cannot be checked here. That takes WebCrypto with Ed25519: a current browser, on a page served over HTTPS.',
    );
  }
}

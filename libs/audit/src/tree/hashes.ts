import { hash } from 'node:crypto';

export const HASH_BYTES = 32;

/** The root of a tree with no leaves (RFC 6962, section 2.1). */
export const EMPTY_ROOT = sha256('');

// Reused for every node: hashing is synchronous, and an allocation would cost more than the hash.
const nodeInput = Buffer.alloc(1 + 2 * HASH_BYTES, 0x01);

/** By way of a string, the digest lands in Node's buffer pool; asked for as a buffer, each gets memory of its own. */
function sha256(input: string | Buffer): Buffer {
  return Buffer.from(hash('sha256', input, 'binary'), 'binary');
}

export function leafHash(leaf: string): Buffer {
  return sha256(`\0${leaf}`);
}

export function nodeHash(left: Buffer, right: Buffer): Buffer {
  if (left.length !== HASH_BYTES || right.length !== HASH_BYTES) throw new RangeError('A hash has 32 bytes.');
  nodeInput.set(left, 1);
  nodeInput.set(right, 1 + HASH_BYTES);
  return sha256(nodeInput);
}

/** The root over complete subtrees that lie side by side, the largest first. */
export function joinSubtrees(subtrees: readonly Buffer[]): Buffer {
  return subtrees.length === 0 ? EMPTY_ROOT : subtrees.reduceRight((right, left) => nodeHash(left, right));
}

export function toBase64(bytes: Buffer): string {
  return bytes.toString('base64');
}

/** Reads a hash or an Ed25519 key. Node's own decoder skips what it does not understand, hence the round trip. */
export function parse32Bytes(text: string): Buffer | null {
  const bytes = Buffer.from(text, 'base64');
  return bytes.length === HASH_BYTES && toBase64(bytes) === text ? bytes : null;
}

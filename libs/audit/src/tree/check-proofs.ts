import { EMPTY_ROOT, nodeHash } from './hashes.js';
import { consistencySpans, inclusionSpans } from './spans.js';

export interface TreeHead {
  readonly size: number;
  readonly root: Buffer;
}

/** The root that an inclusion proof leads to, or null if the proof does not fit that leaf and size. */
export function rootFromInclusion(leaf: number, size: number, hash: Buffer, proof: readonly Buffer[]): Buffer | null {
  if (leaf < 0 || leaf >= size) return null;
  const spans = inclusionSpans(leaf, size);
  if (spans.length !== proof.length) return null;
  const onTheLeft = spans.map(({ end }) => end <= leaf);
  return proof.reduce((node, sibling, i) => (onTheLeft[i] ? nodeHash(sibling, node) : nodeHash(node, sibling)), hash);
}

/** Whether `proof` shows that `newer` holds all the leaves of `older`, in the same places. */
export function isConsistent(older: TreeHead, newer: TreeHead, proof: readonly Buffer[]): boolean {
  if (older.size > newer.size) return false;
  const spans = consistencySpans(older.size, newer.size);
  if (spans.length !== proof.length) return false;
  if (older.size === 0) return older.root.equals(EMPTY_ROOT);

  const ends = spans.map(({ end }) => end);
  let [olderRoot, newerRoot] = [older.root, older.root];
  for (const [i, hash] of proof.entries()) {
    const end = ends[i] ?? newer.size;
    if (end === older.size) [olderRoot, newerRoot] = [hash, hash];
    else if (end < older.size) [olderRoot, newerRoot] = [nodeHash(hash, olderRoot), nodeHash(hash, newerRoot)];
    else newerRoot = nodeHash(newerRoot, hash);
  }
  return olderRoot.equals(older.root) && newerRoot.equals(newer.root);
}

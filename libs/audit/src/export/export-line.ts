import { asCheckpoint, type Checkpoint } from '../checkpoint/checkpoint.js';
import { parse32Bytes, toBase64 } from '../tree/hashes.js';

/** What a line carries beyond its leaf. None of it is hashed, and all of it is checked against the signed root. */
export interface Evidence {
  /** Lets a verifier name the event that was changed; the root alone only shows that one was. */
  readonly leafHash: Buffer;
  /** On the first line of an export that starts after event 1: the complete subtrees before it. */
  readonly earlier?: readonly Buffer[];
  /** In one account's export: the event's inclusion proof in the tree of `size` events. */
  readonly proof?: { readonly size: number; readonly hashes: readonly Buffer[] };
}

export interface EventLine extends Evidence {
  readonly kind: 'event';
  readonly position: number;
  readonly leaf: string;
}

export interface ClosingLine {
  readonly kind: 'checkpoint';
  readonly checkpoint: Checkpoint;
  /** A consistency proof from the tree of `from` events, for an export that does not hold enough to compute one. */
  readonly consistency?: { readonly from: number; readonly hashes: readonly Buffer[] };
  /** The export was written with no event, because none was new. Without this mark, its events were cut away. */
  readonly empty: boolean;
}

const EVIDENCE_START = ',"leaf_hash":"';
const POSITION = /^\{"position":([1-9]\d{0,14}),/;
const HASH = '"[A-Za-z0-9+/]{43}="';
const HASHES = `\\[((?:${HASH},?){0,64})\\]`;
// Anything else after the leaf is refused: a second "actor" there would win in most JSON parsers.
const EVIDENCE = new RegExp(
  `^,"leaf_hash":(${HASH})(?:,"earlier":${HASHES}|,"proof":\\{"size":(\\d{1,15}),"hashes":${HASHES}\\})?\\}$`,
);

export function writeEventLine(leaf: string, { leafHash, earlier, proof }: Evidence): string {
  let line = `${leaf.slice(0, -1)}${EVIDENCE_START}${toBase64(leafHash)}"`;
  if (earlier) line += `,"earlier":${JSON.stringify(earlier.map(toBase64))}`;
  if (proof) line += `,"proof":${JSON.stringify({ size: proof.size, hashes: proof.hashes.map(toBase64) })}`;
  return `${line}}`;
}

export function writeClosingLine(
  checkpoint: Checkpoint,
  consistency?: { from: number; hashes: string[] },
  empty?: true,
): string {
  return JSON.stringify({ checkpoint, consistency, empty });
}

/** Null for a line that no export would hold. An event's text is not parsed: its exact bytes are what was hashed. */
export function readLine(line: string): EventLine | ClosingLine | null {
  const position = POSITION.exec(line)?.[1];
  if (position === undefined) return readClosingLine(line);

  const leafEnd = line.lastIndexOf(EVIDENCE_START);
  const [, leafHash, earlier, size, proof] = EVIDENCE.exec(line.slice(leafEnd)) ?? [];
  if (leafHash === undefined) return null;
  return {
    kind: 'event',
    position: Number(position),
    leaf: `${line.slice(0, leafEnd)}}`,
    leafHash: Buffer.from(leafHash.slice(1, -1), 'base64'),
    earlier: earlier === undefined ? undefined : readHashes(earlier),
    proof: proof === undefined ? undefined : { size: Number(size), hashes: readHashes(proof) },
  };
}

function readHashes(quoted: string): Buffer[] {
  return (quoted.match(/[^",]+/g) ?? []).map((hash) => Buffer.from(hash, 'base64'));
}

export function parseJsonObject(text: string): Record<string, unknown> | null {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return null;
  }
}

function asObject(value: unknown): Record<string, unknown> | null {
  return typeof value === 'object' && value !== null ? { ...value } : null;
}

function readClosingLine(line: string): ClosingLine | null {
  const { checkpoint: given, consistency: proof, empty = false, ...others } = parseJsonObject(line) ?? {};
  const checkpoint = asCheckpoint(given);
  // Other fields could make the line pass for an event with a reader that looks for `position`.
  if (!checkpoint || typeof empty !== 'boolean' || Object.keys(others).length > 0) return null;
  if (proof === undefined) return { kind: 'checkpoint', checkpoint, empty };

  const { from, hashes: texts } = asObject(proof) ?? {};
  if (typeof from !== 'number' || !Array.isArray(texts)) return null;
  const hashes = texts.flatMap((text) => (typeof text === 'string' && parse32Bytes(text)) || []);
  return { kind: 'checkpoint', checkpoint, consistency: { from, hashes }, empty };
}

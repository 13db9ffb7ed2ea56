import type { TreeHead } from '../tree/check-proofs.js';
import { parse32Bytes, toBase64 } from '../tree/hashes.js';
import { isSignedBy, type SigningKey, textOfNote } from './signed-note.js';

/** The log's name without AUDIT_ORIGIN. */
export const DEFAULT_ORIGIN = 'pdfrelay-webhooks';

/** As the API and exports show one. An unsigned one has no `public_key`, and proves nothing. */
export interface Checkpoint {
  readonly size: number;
  readonly root: string;
  readonly note: string;
  readonly public_key: string | null;
}

/** The layout of https://c2sp.org/tlog-checkpoint. */
function noteText(origin: string, size: number, root: string): string {
  return `${origin}\n${size}\n${root}\n`;
}

export function makeCheckpoint(
  { size, root }: TreeHead,
  key: SigningKey | null,
  origin: string = DEFAULT_ORIGIN,
): Checkpoint {
  const text = noteText(origin, size, toBase64(root));
  return {
    size,
    root: toBase64(root),
    note: key ? key.signNote(origin, text) : text,
    public_key: key ? toBase64(key.publicKey) : null,
  };
}

/** The first line of the note, and the name of the key that signs it. A key is trusted under any name. */
export function originOf({ note }: Checkpoint): string {
  return note.slice(0, note.indexOf('\n'));
}

export function headOf({ size, root }: Checkpoint): TreeHead {
  return { size, root: Buffer.from(root, 'base64') };
}

export function isSigned({ note }: Checkpoint): boolean {
  return textOfNote(note) !== note;
}

/** Only the note is signed, so the size and root beside it count only if they are what it says. */
export function agreesWithNote(checkpoint: Checkpoint): boolean {
  return textOfNote(checkpoint.note) === noteText(originOf(checkpoint), checkpoint.size, checkpoint.root);
}

/** Which of the keys that the caller trusts vouches for the checkpoint. Its own `public_key` is never believed. */
export function signerOf(checkpoint: Checkpoint, trusted: readonly Buffer[]): Buffer | undefined {
  if (!agreesWithNote(checkpoint)) return undefined;
  return trusted.find((key) => isSignedBy(checkpoint.note, originOf(checkpoint), key));
}

/** Why none of the trusted keys vouches for the checkpoint, as the end of a sentence; null if one does. */
export function whyUntrusted(checkpoint: Checkpoint, trusted: readonly Buffer[]): string | null {
  if (signerOf(checkpoint, trusted)) return null;
  if (!agreesWithNote(checkpoint)) return 'has a size or root other than the one in its note';
  if (!isSigned(checkpoint)) return 'is not signed, so anyone could have written it';
  return trusted.some((key) => toBase64(key) === checkpoint.public_key)
    ? 'has a signature that is not valid'
    : `is not signed by a trusted key (it names ${JSON.stringify(checkpoint.public_key)})`;
}

/** A checkpoint from parsed JSON, or null if the value has another shape. */
export function asCheckpoint(value: unknown): Checkpoint | null {
  if (typeof value !== 'object' || value === null) return null;
  const { size, root, note, public_key = null }: Partial<Record<keyof Checkpoint, unknown>> = value;
  if (typeof size !== 'number' || !Number.isSafeInteger(size) || size < 0) return null;
  if (typeof root !== 'string' || !parse32Bytes(root) || typeof note !== 'string') return null;
  return public_key === null || typeof public_key === 'string' ? { size, root, note, public_key } : null;
}

/** A checkpoint from its bare note, as a witness or a log line holds it. */
export function checkpointOfNote(note: string): Checkpoint | null {
  const [, size, root] = note.split('\n');
  return asCheckpoint({ size: Number(size), root, note });
}

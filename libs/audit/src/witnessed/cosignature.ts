import { isSignatureOf, keyId, signaturesOf, textOfNote } from '../checkpoint/signed-note.js';

// Cosignatures as https://c2sp.org/tlog-cosignature specifies them, with Ed25519.

const COSIGNATURE = 0x04;
const KEY_BYTES = 32;
const TIME_BYTES = 8;

export const WITNESS_KEY_FORM = "a witness's Ed25519 verifier key for cosignatures, written name+id+key";

export interface WitnessKey {
  readonly name: string;
  readonly id: Buffer;
  readonly publicKey: Buffer;
}

export interface Cosignature {
  /** By the witness's clock. */
  readonly time: Date;
  /** As it stands in a note, with its newline. */
  readonly line: string;
}

/** Null for another kind of key, and for a mistyped one, whose id does not fit. */
export function parseWitnessKey(text: string): WitnessKey | null {
  const [, name = '', givenId, encoded = ''] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(text) ?? [];
  const typed = Buffer.from(encoded, 'base64');
  const publicKey = typed.subarray(1);
  const id = keyId(name, COSIGNATURE, publicKey);
  const fits = typed[0] === COSIGNATURE && publicKey.length === KEY_BYTES && id.toString('hex') === givenId;
  return fits ? { name, id, publicKey } : null;
}

/** The witness's cosignature on a note; null if there is none, or it is not valid. */
export function cosignatureOf(note: string, { name, id, publicKey }: WitnessKey): Cosignature | null {
  const [bytes] = signaturesOf(note, name, id);
  if (!bytes || bytes.length < TIME_BYTES) return null;
  const seconds = bytes.readBigUInt64BE();
  const time = new Date(Number(seconds) * 1000);
  const message = `cosignature/v1\ntime ${seconds}\n${textOfNote(note)}`;
  if (Number.isNaN(time.getTime()) || !isSignatureOf(message, publicKey, bytes.subarray(TIME_BYTES))) return null;
  return { time, line: `— ${name} ${Buffer.concat([id, bytes]).toString('base64')}\n` };
}

/** The names of those among the witnesses that have not cosigned the note. */
export function lackingCosignatures(note: string, witnesses: readonly WitnessKey[] = []): string[] {
  return witnesses.filter((key) => !cosignatureOf(note, key)).map(({ name }) => name);
}

import { type Bytes, concat, fromBase64, toBase64, toHex } from './bytes.js';
import { ReceiptVerificationError } from './failure.js';
import { isSignedBy, KEY_ID_BYTES, keyId, LOG_SIGNATURE, type WitnessKey } from './keys.js';
import type { ReceiptFile } from './read-receipt.js';
import { STATEMENT_NAME } from './statement.js';

const TIME_BYTES = 8;
const MAX_SIGNATURES = 100;

export interface Cosignature {
  /** The witness's name. */
  witness: string;
  /** When it signed, by its own clock. */
  time: string;
}

export interface OpenedNote {
  /** The name of the log. */
  origin: string;
  size: number;
  root: string;
  /** The trusted key that signed. */
  publicKey: string;
  cosignatures: Cosignature[];
  /** How many signatures are of keys that the caller did not give. */
  uncheckedSignatures: number;
}

interface Signature {
  name: string;
  id: string;
  bytes: Bytes;
}

function untrusted(why: string): ReceiptVerificationError {
  return new ReceiptVerificationError('signature', `The checkpoint ${why}.`);
}

function readSignatures(block: string): Signature[] {
  const lines = block.split('\n');
  if (lines.pop() !== '' || lines.length > MAX_SIGNATURES) throw untrusted('has damaged signatures');
  return lines.map((line) => {
    const [, name, encoded = ''] = /^— ([^\s+]+) (\S+)$/.exec(line) ?? [];
    const bytes = fromBase64(encoded);
    if (name === undefined || !bytes) throw untrusted('has damaged signatures');
    return { name, id: toHex(bytes.slice(0, KEY_ID_BYTES)), bytes: bytes.slice(KEY_ID_BYTES) };
  });
}

function signaturesOf(signatures: readonly Signature[], name: string, id: string): Bytes[] {
  return signatures.filter((signature) => signature.name === name && signature.id === id).map(({ bytes }) => bytes);
}

/** As https://c2sp.org/tlog-cosignature has it: the time in seconds, then a signature over that time and the text. */
async function checkCosignature(text: string, bytes: Bytes | undefined, key: WitnessKey): Promise<Cosignature> {
  if (!bytes) {
    throw new ReceiptVerificationError(
      'witness',
      `The checkpoint has no cosignature by ${key.name}. Only a receipt that was asked for as witnessed has any.`,
    );
  }
  const seconds = BigInt(`0x0${toHex(bytes.slice(0, TIME_BYTES))}`);
  const time = new Date(Number(seconds) * 1000);
  const message = concat(`cosignature/v1\ntime ${seconds}\n${text}`);
  if (Number.isNaN(time.getTime()) || !(await isSignedBy(key.publicKey, bytes.slice(TIME_BYTES), message))) {
    throw new ReceiptVerificationError('witness', `The cosignature by ${key.name} is not valid.`);
  }
  return { witness: key.name, time: time.toISOString() };
}

/** Checks a https://c2sp.org/tlog-checkpoint. The key in the file only chooses among the keys that the caller trusts. */
export async function openNote(
  { size, root, note, public_key }: ReceiptFile['checkpoint'],
  publicKeys: readonly Bytes[],
  witnesses: readonly WitnessKey[],
): Promise<OpenedNote> {
  const [origin = ''] = note.split('\n', 1);
  const text = `${origin}\n${size}\n${root}\n`;
  if (!note.startsWith(text)) throw untrusted('has a size or root other than the one in its note');
  if (note[text.length] !== '\n') throw untrusted('is not signed, so anyone could have written it');
  const signatures = readSignatures(note.slice(text.length + 1));

  const publicKey = publicKeys.find((key) => toBase64(key) === public_key);
  if (!publicKey) throw untrusted('is not signed by the key that you gave. It is forged, or from another key');
  const [signature] = signaturesOf(signatures, origin, await keyId(origin, LOG_SIGNATURE, publicKey));
  if (!signature || !(await isSignedBy(publicKey, signature, concat(text)))) {
    throw untrusted('has a signature that is not valid');
  }

  const cosignatures: Cosignature[] = [];
  for (const key of new Map(witnesses.map((key) => [`${key.name} ${key.id}`, key])).values()) {
    cosignatures.push(await checkCosignature(text, signaturesOf(signatures, key.name, key.id)[0], key));
  }
  const uncheckedSignatures = signatures.filter(({ name }) => name !== STATEMENT_NAME).length - 1 - cosignatures.length;
  return { origin, size, root, publicKey: public_key, cosignatures, uncheckedSignatures };
}

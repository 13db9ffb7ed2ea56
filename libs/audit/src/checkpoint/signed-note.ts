import { createHash, createPrivateKey, createPublicKey, hkdfSync, type KeyObject, sign, verify } from 'node:crypto';

// Signed notes as https://c2sp.org/signed-note specifies them, with Ed25519.

const ED25519 = 0x01;
export const KEY_ID_BYTES = 4;
const SIGNATURE_LINE = /^— (\S+) (\S+)$/u;

// Node imports no bare Ed25519 keys. These are the fixed DER prefixes of RFC 8410.
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export function keyId(name: string, type: number, publicKey: Buffer): Buffer {
  const digest = createHash('sha256').update(`${name}\n`).update(Buffer.of(type)).update(publicKey).digest();
  return digest.subarray(0, KEY_ID_BYTES);
}

export class SigningKey {
  readonly publicKey: Buffer;
  private readonly privateKey: KeyObject;

  constructor(private readonly seed: Buffer) {
    this.privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
    const spki = createPublicKey(this.privateKey).export({ format: 'der', type: 'spki' });
    this.publicKey = spki.subarray(SPKI_PREFIX.length);
  }

  sign(message: string): Buffer {
    return sign(null, Buffer.from(message), this.privateKey);
  }

  /** A key for another use, which only the holder of this one has. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.seed, '', purpose, 32));
  }

  /** `text` ends in a newline. */
  signNote(name: string, text: string): string {
    const id = keyId(name, ED25519, this.publicKey);
    const signature = Buffer.concat([id, this.sign(text)]);
    return `${text}\n— ${name} ${signature.toString('base64')}\n`;
  }

  /** The public key as witnesses and other tools for notes take it. */
  verifierKey(name: string): string {
    const typed = Buffer.concat([Buffer.of(ED25519), this.publicKey]);
    return `${name}+${keyId(name, ED25519, this.publicKey).toString('hex')}+${typed.toString('base64')}`;
  }
}

/** What a note says, without its signatures. Text that was never signed is returned whole. */
export function textOfNote(note: string): string {
  const blankLine = note.lastIndexOf('\n\n');
  return blankLine === -1 ? note : note.slice(0, blankLine + 1);
}

/** The signatures that a note has under this name and key id, each without the id. */
export function signaturesOf(note: string, name: string, id: Buffer): Buffer[] {
  return note
    .slice(textOfNote(note).length + 1)
    .split('\n')
    .map((line) => SIGNATURE_LINE.exec(line))
    .flatMap((match) => (match?.[1] === name && match[2] ? [Buffer.from(match[2], 'base64')] : []))
    .filter((signature) => signature.subarray(0, KEY_ID_BYTES).equals(id))
    .map((signature) => signature.subarray(KEY_ID_BYTES));
}

export function isSignatureOf(message: string, publicKey: Buffer, signature: Buffer): boolean {
  const key = createPublicKey({ key: Buffer.concat([SPKI_PREFIX, publicKey]), format: 'der', type: 'spki' });
  return verify(null, Buffer.from(message), key, signature);
}

/** Signatures of other keys, such as a witness's, are passed over. */
export function isSignedBy(note: string, name: string, publicKey: Buffer): boolean {
  const signatures = signaturesOf(note, name, keyId(name, ED25519, publicKey));
  return signatures.length > 0 && signatures.every((one) => isSignatureOf(textOfNote(note), publicKey, one));
}

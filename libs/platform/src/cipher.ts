import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const FORMAT = Buffer.of(1);

export class DecryptionError extends Error {
  constructor() {
    super('a stored value does not decrypt with ENCRYPTION_KEY');
  }
}

function openWith(key: Buffer, sealed: Buffer): Buffer | null {
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(1, 1 + NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(1 + NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch {
    return null;
  }
}

/** AES-256-GCM for values at rest: a format byte, the nonce, the ciphertext, the tag. */
export class Cipher {
  /** The first key seals; any of them opens, so that the key can change while the service runs. */
  constructor(private readonly keys: readonly Buffer[]) {}

  seal(plain: string | Buffer): Buffer {
    const [key] = this.keys;
    if (!key) throw new Error('ENCRYPTION_KEY is not set');
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', key, nonce);
    return Buffer.concat([FORMAT, nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  /** Null for a value that no key opens. */
  tryOpen(sealed: Buffer): Buffer | null {
    return this.keys.reduce<Buffer | null>((plain, key) => plain ?? openWith(key, sealed), null);
  }

  open(sealed: Buffer): Buffer {
    const plain = this.tryOpen(sealed);
    if (!plain) throw new DecryptionError();
    return plain;
  }

  openText(sealed: Buffer): string {
    return this.open(sealed).toString();
  }
}

import type { Cipher, SealedColumn } from '#platform';

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** The request's digest is encrypted too: a body can hold a password, which could be guessed from its digest. */
export interface StoredCall {
  requestDigest: string;
  /** Null while the first call runs. */
  answer: Answer | null;
}

export const idempotencySealedColumns: readonly SealedColumn[] = [
  { table: 'idempotency_keys', column: 'call', key: 'id', keyType: 'uuid' },
];

export function sealCall(call: StoredCall, cipher: Cipher): Buffer {
  return cipher.seal(JSON.stringify(call));
}

export function openCall(sealed: Buffer, cipher: Cipher): StoredCall {
  return JSON.parse(cipher.openText(sealed)) as StoredCall;
}

/**
 * - `key`: a key that the caller gave is not written as one.
 * - `unsupported`: this browser or runtime cannot check Ed25519 signatures.
 * - `format`: the file is not a receipt.
 * - `signature`, `witness`, `events`, `statement`, `body`: that part of the receipt does not hold.
 */
export type ReceiptFailure =
  'key' | 'unsupported' | 'format' | 'signature' | 'witness' | 'events' | 'statement' | 'body';

/** The receipt proves nothing. The message says why, in words for the person who is checking. */
export class ReceiptVerificationError extends Error {
  override readonly name = 'ReceiptVerificationError';

  constructor(
    readonly reason: ReceiptFailure,
    message: string,
  ) {
    super(message);
  }
}

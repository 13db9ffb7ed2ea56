// Checks receipts with WebCrypto alone, so the same code runs in Node and in a browser.
export { ReceiptVerificationError, type ReceiptFailure } from './failure.js';
export type { Cosignature } from './open-note.js';
export type { ReceiptEvent } from './prove-events.js';
export { MAX_RECEIPT_BYTES } from './read-receipt.js';
export { verifyReceipt, type ReceiptTrust, type VerifiedReceipt } from './verify-receipt.js';
export { partialReceiptWarning, type ReceiptStatement } from './statement.js';

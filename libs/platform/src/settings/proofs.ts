import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface ProofSettings {
  /** Whether an account's own key may fetch receipts. */
  customerReceipts: boolean;
}

export function readProofs(env: Variables): ProofSettings {
  return { customerReceipts: env.optional('CUSTOMER_RECEIPTS', is.flag) ?? false };
}

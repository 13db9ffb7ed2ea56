import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface ProofSettings {
  /** Whether an account's own key may fetch receipts. */
  customerReceipts: boolean;
  /** The log's name in checkpoints, if it is not the default. */
  origin: string | null;
  /** Each URL is without a final slash. */
  witnesses: { url: string; key: string }[];
}

/** It is also the name of the signing key, in which a signed note allows no space and no plus. */
const origin = is.matching(
  /^[\x21-\x2a\x2c-\x7e]{1,255}$/,
  'a name like webhooks.example.com/2025: up to 255 ASCII characters, with no space and no "+"',
);

const witness: is.Format<{ url: string; key: string }> = {
  mustBe: "a witness's http or https URL (with no user name or query), a space and its verifier key",
  parse: (value) => {
    const [, url = '', key] = /^(https?:\/\/[^\s/@?#]+(?:\/[^\s?#]*)?)\s+(\S+)$/i.exec(value) ?? [];
    return key && URL.canParse(url) ? { url: url.replace(/\/+$/, ''), key } : undefined;
  },
};

export function readProofs(env: Variables): ProofSettings {
  return {
    customerReceipts: env.optional('CUSTOMER_RECEIPTS', is.flag) ?? false,
    origin: env.optional('AUDIT_ORIGIN', origin),
    witnesses: env.optional('AUDIT_WITNESSES', is.listOf(witness)) ?? [],
  };
}

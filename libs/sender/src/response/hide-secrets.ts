import { KEPT_BYTES } from './readable-body.js';
import { MASK } from '../webhook-url.js';

/** This many characters at the end of an answer are taken for the start of a secret, and not for chance. */
const TELLING_LENGTH = 16;

/** What may be kept of an answer that might quote a credential. Its other bytes stay as they are. */
export function hideSecrets(body: Buffer | null, secrets: readonly string[]): Buffer | null {
  if (body === null) return null;
  let text = body.toString('latin1');
  for (const secret of secrets) text = hide(text, Buffer.from(secret).toString('latin1'));
  return Buffer.from(text.slice(0, KEPT_BYTES), 'latin1');
}

/** Only the start of a long answer is read, so it may end in the middle of the secret. */
function hide(text: string, secret: string): string {
  const masked = text.replaceAll(secret, MASK);
  const start = secret.slice(0, TELLING_LENGTH);
  for (let at = masked.indexOf(start); at !== -1; at = masked.indexOf(start, at + 1)) {
    if (secret.startsWith(masked.slice(at))) return masked.slice(0, at) + MASK;
  }
  return masked;
}

import { KEPT_BYTES } from '../response/readable-body.js';
import { MASK } from '../webhook-url.js';

/** What may be kept of an answer that might quote a credential. Its other bytes stay as they are. */
export function hideSecrets(body: Buffer | null, secrets: readonly string[]): Buffer | null {
  if (body === null) return null;
  let text = body.toString('latin1');
  for (const secret of secrets) text = text.replaceAll(Buffer.from(secret).toString('latin1'), MASK);
  return Buffer.from(text.slice(0, KEPT_BYTES), 'latin1');
}

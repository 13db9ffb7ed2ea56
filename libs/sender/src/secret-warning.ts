const PREFIX = 'whsec_';

/**
 * What to tell whoever imports a `whsec_` secret that Standard Webhooks libraries would refuse, or would read as
 * another key than the one that signs; otherwise null. The text holds the secret, so it must never be logged.
 */
export function secretWarning(secret: string): string | null {
  if (!secret.trim().startsWith(PREFIX)) return null;
  const readable = PREFIX + standardKey(secret).toString('base64');
  if (readable === secret) return null;
  return (
    `is saved, but is not ${PREFIX} followed by standard base64 with its padding, which Standard Webhooks ` +
    `libraries expect. To verify webhook-signature with one, give it ${readable} instead. ` +
    'For X-PdfRelay-Signature, use the secret as you imported it.'
  );
}

/** The key that `Signer` makes of a secret: what follows `whsec_` if that is base64, padded or not, else all its bytes. */
function standardKey(secret: string): Buffer {
  const encoded = /^whsec_((?=.)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?)$/.exec(
    secret,
  )?.[1];
  return encoded === undefined ? Buffer.from(secret) : Buffer.from(encoded, 'base64');
}

const PREFIX = 'whsec_';
const BASE64 = /^(?=.)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/;

/**
 * The secret as every Standard Webhooks library reads it: `whsec_`, then the key in padded base64.
 * The key of an imported secret in any other form is its own bytes, as it is when the service signs.
 */
export function standardSecret(secret: string): string {
  const encoded = secret.slice(PREFIX.length);
  if (!secret.startsWith(PREFIX) || !BASE64.test(encoded)) return PREFIX + btoa(secret);
  return PREFIX + encoded.padEnd(Math.ceil(encoded.length / 4) * 4, '=');
}

/** Node.js that verifies with this secret, given as it is shown in `PDFRELAY_WEBHOOK_SECRET`. */
export function standardSnippet(secret: string): string {
  const variable = 'process.env.PDFRELAY_WEBHOOK_SECRET';
  const standard = standardSecret(secret);
  const padding = standard.slice(secret.length);
  const padded = padding ? `${variable} + '${padding}'` : variable;
  const given = standard === PREFIX + btoa(secret) ? `${variable}, { format: 'raw' }` : padded;
  return `const { event, data } = new Webhook(${given}).verify(rawBody, req.headers);`;
}

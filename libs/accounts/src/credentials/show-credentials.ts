import { X509Certificate } from 'node:crypto';
import { showUrl, type ClientTls, type OAuthClient, type UrlMasking } from '#sender';
import type { Saved } from '../options/option.js';
import type { Warning } from '../warning.dto.js';
import type { Auth, Authority, Tls } from './credentials.dto.js';

/** Settings that do not decrypt show as empty, so that the endpoint can still be listed and given new ones. */
export function showTls(tls: Saved<ClientTls>): Tls | null {
  if (tls === null) return null;
  const client = tls?.certificate ? describe(tls.certificate) : { subject: null, expires_at: null };
  return { ...client, authority: tls?.ca ? describe(tls.ca) : null };
}

/** Reads the first certificate: of a chain the client's own, and of several authorities the first to expire. */
function describe(pem: string): Authority {
  const { subject, subjectAltName, validTo } = new X509Certificate(pem);
  // A certificate may leave its subject empty and name its holder only in the alternative names.
  const name = subject ? subject.replaceAll('\n', ', ') : (subjectAltName ?? '');
  return { subject: name, expires_at: new Date(validTo) };
}

export function showAuth(client: Saved<OAuthClient>, masking: UrlMasking): Auth | null {
  if (!client) return null;
  const { tokenUrl, clientId, scope, audience, resource = null, method } = client;
  return {
    type: 'oauth2',
    token_url: showUrl(tokenUrl, masking),
    client_id: clientId,
    scope,
    audience,
    resource,
    method,
  };
}

/** These are not refusals, because a receiver may accept such settings, or the URL may be about to change. */
export function warningsAboutTls(url: string, tls: Tls, now: Date): Warning[] {
  const expired = (field: string, time: Date | null | undefined): Warning[] =>
    time && time <= now ? [{ field, message: `holds a certificate that expired at ${time.toISOString()}` }] : [];
  return [
    ...(url.startsWith('http:') ? [{ field: 'tls', message: 'is not used for webhooks while the URL is http' }] : []),
    ...expired('tls.client_certificate', tls.expires_at),
    ...expired('tls.ca', tls.authority?.expires_at),
  ];
}

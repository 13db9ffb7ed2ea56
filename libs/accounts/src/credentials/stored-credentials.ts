import { sha256Hex, type Cipher } from '#platform';
import { describeUrl, type ClientTls, type OAuthClient } from '#sender';
import type { EndpointEntity } from '../endpoints/endpoint.entity.js';
import type { AuthFacts, TlsFacts } from '../events.js';

export const NO_CREDENTIALS = { sealedTls: null, sealedAuth: null };

/** Null if it has none, and undefined if they do not decrypt. */
export function openTls({ sealedTls }: EndpointEntity, cipher: Cipher): ClientTls | null | undefined {
  return openJson<ClientTls>(sealedTls, cipher);
}

/** Null if it has none, and undefined if it does not decrypt. */
export function openAuth({ sealedAuth }: EndpointEntity, cipher: Cipher): OAuthClient | null | undefined {
  return openJson<OAuthClient>(sealedAuth, cipher);
}

function openJson<Value>(sealed: Buffer | null, cipher: Cipher): Value | null | undefined {
  if (sealed === null) return null;
  const text = cipher.tryOpen(sealed)?.toString();
  return text === undefined ? undefined : (JSON.parse(text) as Value);
}

export function tlsFacts({ certificate, ca }: ClientTls): TlsFacts {
  return { certificate_sha256: certificate && sha256Hex(certificate), ca_sha256: ca && sha256Hex(ca) };
}

export function authFacts({ tokenUrl, clientId, scope, audience, resource, method }: OAuthClient): AuthFacts {
  const { origin, sha256 } = describeUrl(tokenUrl);
  const client = JSON.stringify([clientId, scope, audience, method, ...(resource ? [resource] : [])]);
  return { token_origin: origin, token_url_sha256: sha256, client_sha256: sha256Hex(client) };
}

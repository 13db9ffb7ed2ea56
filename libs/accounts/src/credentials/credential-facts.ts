import { sha256Hex } from '#platform';
import { describeUrl, type AwsCredentials, type ClientTls, type OAuthClient } from '#sender';
import type { AuthFacts, AwsFacts, TlsFacts } from '../events.js';

export function tlsFacts({ certificate, ca }: ClientTls): TlsFacts {
  return { certificate_sha256: certificate && sha256Hex(certificate), ca_sha256: ca && sha256Hex(ca) };
}

export function authFacts({ tokenUrl, clientId, scope, audience, resource, method }: OAuthClient): AuthFacts {
  const { origin, sha256 } = describeUrl(tokenUrl);
  const client = JSON.stringify([clientId, scope, audience, method, ...(resource ? [resource] : [])]);
  return { token_origin: origin, token_url_sha256: sha256, client_sha256: sha256Hex(client) };
}

export function awsFacts({ region, accessKeyId }: AwsCredentials): AwsFacts {
  return { region, access_key_id_sha256: sha256Hex(accessKeyId) };
}

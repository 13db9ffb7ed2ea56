import type { Cipher } from '#platform';
import type { EndpointEntity } from '../endpoints/endpoint.entity.js';
import type { EndpointUpdate } from '../events.js';
import { NO_OVERLAP, type SecretColumns } from '../secrets/secret-columns.js';

export const NO_OWN_SECRET = { sealedSecret: null, ...NO_OVERLAP };

export function hasOwnSecret(endpoint: EndpointEntity): endpoint is EndpointEntity & SecretColumns {
  return endpoint.sealedSecret !== null;
}

/** Gives an endpoint this secret at once, or with null the account's again. Returns what history may keep of it. */
export function changeOwnSecret(
  endpoint: EndpointEntity,
  secret: string | null | undefined,
  cipher: Cipher,
): Pick<EndpointUpdate, 'has_secret'> {
  if (secret === undefined) return {};
  const current = endpoint.sealedSecret && cipher.tryOpen(endpoint.sealedSecret)?.toString();
  if (secret === current) return {};
  Object.assign(endpoint, NO_OVERLAP, { sealedSecret: secret === null ? null : cipher.seal(secret) });
  return { has_secret: secret !== null };
}

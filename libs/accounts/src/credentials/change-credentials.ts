import { isDeepStrictEqual } from 'node:util';
import { InvalidInputError, type Cipher, type FieldError } from '#platform';
import type { AddressPolicy, ClientTls, OAuthClient } from '#sender';
import { openHeaders, openUrl } from '../endpoints/endpoint-rows.js';
import type { EndpointEntity } from '../endpoints/endpoint.entity.js';
import type { EndpointUpdate } from '../events.js';
import type { NewAuth, NewTls } from './credentials.dto.js';
import { readAuth, type GivenClient } from './read-auth.js';
import { readTls } from './read-tls.js';
import { authFacts, openAuth, openTls, tlsFacts } from './stored-credentials.js';

/** Each is undefined if the call left it out, and null if the call clears it. */
export interface GivenCredentials {
  tls: ClientTls | null | undefined;
  auth: GivenClient | null | undefined;
  headers: object | null | undefined;
}

export function readCredentials(
  { tls, auth, headers }: { tls?: NewTls | null; auth?: NewAuth | null; headers?: object | null },
  policy: AddressPolicy,
): GivenCredentials {
  return { tls: tls && readTls(tls), auth: auth && readAuth(auth, policy), headers };
}

/**
 * Applies `tls` and `auth` to an endpoint that already has its new URL and headers, and returns what history may keep
 * of them. `originBefore` is where its URL pointed before this call.
 */
export function changeCredentials(
  endpoint: EndpointEntity,
  given: GivenCredentials,
  originBefore: string,
  cipher: Cipher,
): Pick<EndpointUpdate, 'tls' | 'auth'> {
  const saved = { tls: openTls(endpoint, cipher), auth: openAuth(endpoint, cipher) };
  const tokenUrlMoves = given.auth && saved.auth && originOf(given.auth) !== originOf(saved.auth);
  if (endpoint.origin !== originBefore)
    checkNothingFollows({ ...saved, headers: endpoint.sealedHeaders }, given, 'the URL');
  else if (tokenUrlMoves) checkNothingFollows({ ...saved, headers: null }, given, 'the token URL');

  const data: Pick<EndpointUpdate, 'tls' | 'auth'> = {};
  const { tls } = given;
  if (tls !== undefined && !isDeepStrictEqual(tls, saved.tls)) {
    endpoint.sealedTls = tls && cipher.seal(JSON.stringify(tls));
    data.tls = tls && tlsFacts(tls);
  }
  const auth = given.auth && withSecret(given.auth, saved.auth);
  if (auth !== undefined) {
    // The same client is no change to history, but sealing it anew makes every process ask for a new token.
    endpoint.sealedAuth = auth && cipher.seal(JSON.stringify(auth));
    if (!isDeepStrictEqual(auth, saved.auth)) data.auth = auth && authFacts(auth);
  }
  if (endpoint.sealedAuth !== null) checkAuthorizationIsFree(endpoint, cipher);
  return data;
}

function originOf({ tokenUrl }: GivenClient): string {
  return new URL(tokenUrl).origin;
}

/**
 * Credentials cannot be read back, so nobody may get the use of them by pointing the endpoint at a server of their
 * own. A `ca` alone proves nothing to anyone, and may follow. A password is part of the URL, and is never put back
 * into one of another origin.
 */
function checkNothingFollows(saved: GivenCredentials, given: GivenCredentials, moved: string): void {
  const when = `when ${moved} moves to another scheme, host or port`;
  const againOrCleared = `must be given again, or cleared with null, ${when}`;
  const errors: FieldError[] = [];
  if (saved.headers && given.headers === undefined) errors.push({ field: 'headers', message: againOrCleared });
  if (saved.tls?.key && given.tls === undefined) errors.push({ field: 'tls', message: againOrCleared });
  if (saved.auth && given.auth === undefined) errors.push({ field: 'auth', message: againOrCleared });
  if (saved.auth && given.auth?.clientSecret === null) {
    errors.push({ field: 'auth.client_secret', message: `must be given again ${when}` });
  }
  if (errors.length > 0) throw new InvalidInputError(errors);
}

function withSecret(given: GivenClient, saved: OAuthClient | null | undefined): OAuthClient {
  const clientSecret = given.clientSecret ?? saved?.clientSecret;
  if (clientSecret === undefined)
    throw new InvalidInputError([{ field: 'auth.client_secret', message: 'is required' }]);
  return { ...given, clientSecret };
}

/** A request has room for one Authorization header, and the token needs it. */
function checkAuthorizationIsFree(endpoint: EndpointEntity, cipher: Cipher): void {
  const why = 'together with auth, whose token is the Authorization header: remove one of the two';
  if (Object.keys(openHeaders(endpoint, cipher) ?? {}).some((name) => name.toLowerCase() === 'authorization')) {
    throw new InvalidInputError([{ field: 'headers', message: `must not have Authorization ${why}` }]);
  }
  const { username, password } = new URL(openUrl(endpoint, cipher));
  if (username !== '' || password !== '') {
    throw new InvalidInputError([{ field: 'url', message: `must not have a user name or password ${why}` }]);
  }
}

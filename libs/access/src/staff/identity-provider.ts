import type { ClientAuth, Configuration } from 'openid-client';
import { LRUCache } from 'lru-cache';
import type { OidcSettings } from '#platform';
import type { Claims } from './person.js';

const DEADLINE_SECONDS = 10;
const DISCOVERY_TTL_MS = 600_000;

/** What the browser keeps while it is at the provider. */
export interface Flow {
  state: string;
  verifier: string;
}

/** The company's OpenID Connect provider. It is first asked when someone signs in, so its outage stops nothing else. */
export class IdentityProvider {
  private readonly discovered = new LRUCache<string, Configuration>({
    max: 1,
    ttl: DISCOVERY_TTL_MS,
    fetchMethod: () => this.discover(),
  });

  constructor(readonly settings: OidcSettings) {}

  async begin(redirectUri: string): Promise<Flow & { url: string }> {
    const oidc = await import('openid-client');
    const configuration = await this.discovered.forceFetch(this.settings.issuer);
    const [state, verifier] = [oidc.randomState(), oidc.randomPKCECodeVerifier()];
    // Some providers send groups only for this scope, and others refuse a scope that they do not know.
    const knowsGroups = configuration.serverMetadata().scopes_supported?.includes('groups');
    const { href } = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: redirectUri,
      scope: `openid profile email${knowsGroups ? ' groups' : ''}`,
      state,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: href, state, verifier };
  }

  /** `callback` is the redirect URI with the provider's answer in its query. */
  async finish(callback: URL, { state, verifier }: Flow): Promise<Claims> {
    const oidc = await import('openid-client');
    const configuration = await this.discovered.forceFetch(this.settings.issuer);
    const checks = { expectedState: state, pkceCodeVerifier: verifier, idTokenExpected: true };
    const tokens = await oidc.authorizationCodeGrant(configuration, callback, checks);
    const claims = tokens.claims();
    if (!claims) throw new Error('The provider sent no ID token');
    const isComplete = claims.groups && (claims.email ?? claims.preferred_username);
    if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
  }

  private async discover(): Promise<Configuration> {
    const oidc = await import('openid-client');
    const { clientId, clientSecret } = this.settings;
    const issuer = new URL(this.settings.issuer);
    const authenticate: ClientAuth = (server, ...request) => {
      const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
      return (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(clientSecret)(server, ...request);
    };
    // The settings allow plain HTTP only on localhost.
    const execute = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
    return oidc.discovery(issuer, clientId, undefined, authenticate, { execute, timeout: DEADLINE_SECONDS });
  }
}

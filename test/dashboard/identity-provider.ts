import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { freePort, onCleanUp, type Env } from '../harness/index.js';

export interface IdentityProvider {
  /** The settings that make a server use it. */
  env: Env;
  /** The claims of whoever comes next. `null` cancels the sign-in. */
  person: { sub: string; [claim: string]: unknown } | null;
  down: boolean;
}

/** A real OpenID Connect provider, on another site than the service. It asks for no password. */
export async function startIdentityProvider(redirectUris: string[]): Promise<IdentityProvider> {
  const port = await freePort();
  const issuer = `http://localhost:${port}`;
  const client = { client_id: 'webhooks', client_secret: 'a secret: with/odd+signs', redirect_uris: redirectUris };
  const self: IdentityProvider = {
    env: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: client.client_id, OIDC_CLIENT_SECRET: client.client_secret },
    person: null,
    down: false,
  };
  const provider = new Provider(issuer, {
    clients: [client],
    pkce: { required: () => true },
    claims: { profile: ['name'], email: ['email'], groups: ['groups'] },
    ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, IdToken: 600 },
    cookies: { keys: ['for tests'] },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    renderError: (context: any, error: unknown) => void (context.body = error),
    findAccount: (_context: unknown, accountId: string) => ({ accountId, claims: () => self.person! }),
  });
  const callback = provider.callback();
  const server = createServer(async (request, response) => {
    if (self.down) return void response.writeHead(503).end();
    if (!request.url!.startsWith('/interaction/')) return callback(request, response);
    if (!self.person) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: self.person.sub, clientId: client.client_id });
    grant.addOIDCScope(params.scope as string);
    const result = { login: { accountId: self.person.sub }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  onCleanUp(async () => server.close().closeAllConnections());
  return self;
}

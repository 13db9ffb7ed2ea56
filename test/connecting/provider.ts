import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { onCleanUp, uniqueName } from '../harness/index.js';
import type { ReceivedRequest } from '../harness/receiver.js';

/** It has characters that each of the two methods must escape. */
export const CLIENT_SECRET = 'the s3cret: 100% +&=/ "ours"';
export const SCOPE = 'webhooks:write';

export interface TestClient {
  /** For an endpoint's `auth`. */
  auth: { type: 'oauth2'; token_url: string; client_id: string; client_secret: string; method: 'basic' | 'post' };
  /** What it was given, oldest first. */
  tokens: string[];
  /** A receiver's script: 200 to a token of this client that the provider still honours, and otherwise 401. */
  check(request: ReceivedRequest): Promise<number>;
  revokeAll(): Promise<void>;
}

export interface TestProvider {
  port: number;
  /** Every token request, whatever became of it. */
  requests: { authorization: string; form: Record<string, unknown> }[];
  /** While set, token requests wait for it. */
  gate: Promise<void> | null;
  newClient(method?: 'basic' | 'post', lifetimeSeconds?: number): TestClient;
}

/** The real `oidc-provider` on loopback, with the client credentials grant. It is stopped at clean-up. */
export async function startProvider(clientCount = 20): Promise<TestProvider> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const issuer = `http://127.0.0.1:${port}`;

  // Clients are registered at the start, so some of each kind are kept in stock.
  const newIds = () => Array.from({ length: clientCount }, () => uniqueName('client'));
  const unused = { basic: newIds(), post: newIds() };
  const inUse = new Map<string, { lifetimeSeconds: number; tokens: string[] }>();
  const provider = new Provider(issuer, {
    clients: (['basic', 'post'] as const).flatMap((method) =>
      unused[method].map((id) => ({
        client_id: id,
        client_secret: CLIENT_SECRET,
        token_endpoint_auth_method: `client_secret_${method}` as const,
        grant_types: ['client_credentials'],
        response_types: [],
        scope: SCOPE,
      })),
    ),
    scopes: [SCOPE, 'admin'],
    features: { clientCredentials: { enabled: true }, devInteractions: { enabled: false } },
    ttl: { ClientCredentials: (_context, _token, { clientId }) => inUse.get(clientId)!.lifetimeSeconds },
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['unused'] },
  });

  const started: TestProvider = {
    port,
    requests: [],
    gate: null,
    newClient(method = 'basic', lifetimeSeconds = 600) {
      const id = unused[method].pop()!;
      const tokens: string[] = [];
      inUse.set(id, { lifetimeSeconds, tokens });
      return {
        auth: { type: 'oauth2', token_url: `${issuer}/token`, client_id: id, client_secret: CLIENT_SECRET, method },
        tokens,
        async check({ headers }) {
          const token = await provider.ClientCredentials.find(headers.authorization?.replace('Bearer ', '') ?? '');
          return token?.clientId === id ? 200 : 401;
        },
        async revokeAll() {
          for (const token of tokens) await (await provider.ClientCredentials.find(token))?.destroy();
        },
      };
    },
  };
  provider.use(async (context, next) => {
    const request = { authorization: context.get('authorization'), form: {} };
    started.requests.push(request);
    await started.gate;
    await next();
    request.form = { ...context.oidc.body };
    if (context.status === 200) inUse.get(context.oidc.client.clientId)?.tokens.push(context.body.access_token);
  });
  server.on('request', provider.callback());
  return started;
}

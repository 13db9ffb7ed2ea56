import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import Provider from 'oidc-provider';
import { freePort } from '../harness/index.js';

/** The secret has characters that must be encoded on their way into a Basic header. */
export const CLIENT = { id: 'webhooks', secret: 'a secret: 100% +real' };
/** Of a token for which no other was asked. */
export const AUDIENCE = 'kafka';

export interface TokenServer {
  tokenUrl: string;
  /** Where a broker finds the keys that sign the tokens. */
  keysUrl: string;
  /** The form of each request that got a token. */
  requests: object[];
  /** Of the tokens that are issued from now on. */
  lifeSeconds: number;
  close(): Promise<void>;
}

/** oidc-provider on loopback, which gives its one client JWTs by the client credentials grant. */
export async function startTokenServer(): Promise<TokenServer> {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const client = { client_id: CLIENT.id, client_secret: CLIENT.secret, grant_types: ['client_credentials'] };
  const provider = new Provider(issuer, {
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    clients: [{ ...client, redirect_uris: [], response_types: [] }],
    ttl: { ClientCredentials: () => tokens.lifeSeconds },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        defaultResource: () => 'urn:kafka',
        getResourceServerInfo: ({ oidc }) => ({
          scope: 'consume',
          audience: typeof oidc.body?.audience === 'string' ? oidc.body.audience : AUDIENCE,
          accessTokenFormat: 'jwt',
        }),
      },
    },
  });
  provider.on('grant.success', ({ oidc }) => tokens.requests.push({ ...oidc.body }));
  const server = provider.listen(port, '127.0.0.1');
  const tokens: TokenServer = {
    tokenUrl: `${issuer}/token`,
    keysUrl: `${issuer}/jwks`,
    requests: [],
    lifeSeconds: 3600,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  await once(server, 'listening');
  return tokens;
}

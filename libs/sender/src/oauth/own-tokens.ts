import { lookup } from 'node:dns/promises';
import { AddressPolicy } from '../address-policy.js';
import { Sender } from '../sender.js';
import type { OAuthClient } from './oauth-client.js';
import { TokenRequest } from './token-request.js';

export interface OwnTokenOptions {
  timeoutMs: number;
  userAgent: string;
  keepMs: TokenRequest['keepMs'];
}

/**
 * Gives access tokens for the service itself, or rejects with the cause. The operator chose the provider, so it may
 * have any address, is called directly, and its name is resolved with the system's search domains.
 */
export function ownTokens(client: OAuthClient, { keepMs, ...options }: OwnTokenOptions): () => Promise<string> {
  const request = new TokenRequest('', client, null, keepMs);
  const sender = new Sender({
    ...options,
    policy: new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true }),
    lookup: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  });
  return async () => {
    const answer = await sender.tokens.get(request, { at: new Date() }, performance.now());
    if (answer.ok) return answer.token;
    throw new Error(answer.cause);
  };
}

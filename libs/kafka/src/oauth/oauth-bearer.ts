import type { OAuthSignIn } from '#platform';
import type { Mechanism } from '../kafkajs.js';
import { AccessTokens } from './access-tokens.js';

/** kafkajs passes SASL messages in both directions with their length in front. */
const LENGTH_BYTES = 4;

/** The client's one message, as RFC 7628 lays it out. */
function greeting(token: string, extensions: readonly string[]): Buffer {
  const text = Buffer.from(['n,,', `auth=Bearer ${token}`, ...extensions, '', ''].join('\x01'));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeInt32BE(text.length);
  return Buffer.concat([length, text]);
}

/**
 * SASL OAUTHBEARER. A broker refuses a token by answering with a status where it would otherwise answer nothing.
 * kafkajs's own mechanism does not read that answer, so a refusal would show only as a closed connection.
 */
export function oauthBearer(signIn: OAuthSignIn): Mechanism {
  const tokens = new AccessTokens(signIn);
  return {
    mechanism: 'oauthbearer',
    authenticationProvider: ({ host, port, saslAuthenticate }) => ({
      authenticate: async () => {
        const message = greeting(await tokens.get(), signIn.extensions);
        const refusal = await saslAuthenticate({
          request: { encode: () => message },
          response: { decode: (bytes) => bytes.subarray(LENGTH_BYTES), parse: (bytes) => bytes.toString() },
        });
        if (!refusal) return;
        const [, status = 'no status'] = /"status"\s*:\s*"(\w{1,40})"/.exec(refusal) ?? [];
        throw new Error(`${host}:${port} refused the OAuth token (${status}): check its audience, issuer and scope`);
      },
    }),
  };
}

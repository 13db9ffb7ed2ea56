import type { Mechanism } from 'kafkajs';
import { errorMessage, type OAuthSignIn, VERSION } from '#platform';
import { ownTokens } from '#sender';

/** Shorter than a broker is given to answer, so that a silent token server is not blamed on the broker. */
const TOKEN_WITHIN_MS = 8000;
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
  const getToken = ownTokens(
    { ...signIn, method: 'basic' },
    {
      timeoutMs: TOKEN_WITHIN_MS,
      userAgent: `pdfRelay-Webhooks/${VERSION}`,
      // A session ends with its token, so one needs time left. One whose life is not stated serves one sign-in.
      keepMs: (lifetimeMs) => (lifetimeMs ?? 0) / 2,
    },
  );
  return {
    mechanism: 'oauthbearer',
    authenticationProvider: ({ host, port, saslAuthenticate }) => ({
      authenticate: async () => {
        const token = await getToken().catch((error: unknown) => {
          throw new Error(`no token from KAFKA_OAUTH_TOKEN_URL. ${errorMessage(error)}`);
        });
        const message = greeting(token, signIn.extensions);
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

import { errorMessage, type OAuthSignIn } from '#platform';

/** Shorter than a broker is given to answer, so that a silent token server is not blamed on the broker. */
const ANSWER_WITHIN_MS = 8000;
/** RFC 6750's characters. A control character would end the token's field in the message to the broker. */
const TOKEN = /^[\w.~+/-]+=*$/;
/** All that is quoted of a refusal. The rest is free text, which may repeat the credentials. */
const ERROR_CODE = /^[a-z_]{1,40}$/;

interface Token {
  value: string;
  /** By `performance.now()`. */
  renewAt: number;
}

/** Access tokens by the client credentials grant. The connections of one Kafka client share each for half of its life. */
export class AccessTokens {
  private token: Token | null = null;
  private request: Promise<Token> | null = null;

  constructor(private readonly client: OAuthSignIn) {}

  async get(): Promise<string> {
    if (this.token && performance.now() < this.token.renewAt) return this.token.value;
    this.request ??= requestToken(this.client).finally(() => (this.request = null));
    this.token = await this.request;
    return this.token.value;
  }
}

async function requestToken(client: OAuthSignIn): Promise<Token> {
  const askedAt = performance.now();
  const { status, fields } = await post(client).catch((error: unknown) => {
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    throw noToken(errorMessage(error instanceof Error ? (error.cause ?? error) : error));
  });
  const { access_token: value, expires_in, error } = fields;
  if (status !== 200) {
    throw noToken(`it answered ${status}${typeof error === 'string' && ERROR_CODE.test(error) ? ` ${error}` : ''}`);
  }
  if (typeof value !== 'string' || !TOKEN.test(value)) throw noToken('its answer has no usable access_token');
  // A token whose life is not stated is used for one sign-in.
  return { value, renewAt: askedAt + ((Number(expires_in) || 0) * 1000) / 2 };
}

async function post(client: OAuthSignIn): Promise<{ status: number; fields: Record<string, unknown> }> {
  const { tokenUrl, clientId, clientSecret, scope, audience } = client;
  const credentials = Buffer.from(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
  const response = await fetch(tokenUrl, {
    method: 'POST',
    headers: { authorization: `Basic ${credentials.toString('base64')}`, accept: 'application/json' },
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope }),
      ...(audience && { audience }),
    }),
    redirect: 'manual',
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  });
  return { status: response.status, fields: fieldsOf(await response.text()) };
}

/** An answer that is not a JSON object, such as a gateway's error page, has no fields. */
function fieldsOf(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' ? { ...value } : {};
  } catch {
    return {};
  }
}

function noToken(cause: string): Error {
  return new Error(`no token from KAFKA_OAUTH_TOKEN_URL: ${cause}`);
}

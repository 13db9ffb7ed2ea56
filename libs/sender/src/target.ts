import { basicCredentials, percentDecode } from './basic-credentials.js';
import type { ClientTls } from './client-tls.js';
import { checkCustomHeaders } from './custom-headers.js';
import type { OAuthClient } from './oauth/oauth-client.js';
import { TokenRequest } from './oauth/token-request.js';
import { Peer } from './peer.js';
import { describeUrl, type WebhookUrl } from './webhook-url.js';

/** Masking anything shorter, such as `1` or `true`, would garble answers that quote nothing. */
const SHORTEST_SECRET = 6;

export interface EndpointCredentials {
  /** Access tokens are kept apart by this, even if the client is the same. */
  tokenKey: string;
  tls: ClientTls | null;
  oauth: OAuthClient | null;
}

/** A URL with its extra headers and credentials, parsed once for all the attempts that go there. */
export class Target {
  readonly url: WebhookUrl;
  readonly peer: Peer;
  /** Null unless requests need an OAuth access token. */
  readonly tokenRequest: TokenRequest | null;
  /** The path with its query. */
  readonly path: string;
  /** The request line and the header lines that every attempt shares. Null if an extra header cannot be sent safely. */
  readonly requestStart: string | null;
  readonly hasTraceparent: boolean;
  /** What the API shows to nobody once it is saved, and so must not come back in an answer. The longest first. */
  readonly secrets: readonly string[];

  constructor(href: string, headers: Readonly<Record<string, string>> = {}, credentials?: EndpointCredentials) {
    // The URL parser escapes or drops every space, control character and non-ASCII character in these parts.
    const url = new URL(href);
    const entries = Object.entries(headers);
    const isGiven = (wanted: string): boolean => entries.some(([name]) => name.toLowerCase() === wanted);
    // A request has room for one Authorization header, and the one that was spelled out wins.
    const basic = basicCredentials(url);
    if (basic !== null && !isGiven('authorization')) entries.push(['Authorization', basic]);
    this.secrets = secretsOf(url, entries);
    // Some firewalls take a request without this header for a robot's, and refuse it.
    if (!isGiven('accept')) entries.push(['Accept', '*/*']);

    this.hasTraceparent = isGiven('traceparent');
    this.path = url.pathname + url.search;
    const lines = [`POST ${this.path} HTTP/1.1`, `Host: ${url.host}`, 'Connection: keep-alive'];
    for (const [name, value] of entries) lines.push(`${name}: ${value}`);
    this.url = describeUrl(href);
    this.requestStart = checkCustomHeaders(headers).length === 0 ? `${lines.join('\r\n')}\r\n` : null;
    this.peer = new Peer(url.origin, credentials?.tls);
    this.tokenRequest = credentials?.oauth
      ? new TokenRequest(credentials.tokenKey, credentials.oauth, credentials.tls)
      : null;
  }
}

function secretsOf({ password }: URL, headers: readonly [string, string][]): string[] {
  // A receiver may quote `Bearer abc` without its scheme.
  const values = headers.flatMap(([, value]) => [value, value.replace(/^\w+ +/, '')]);
  if (password !== '') values.push(password, percentDecode(password).toString());
  const spellings = values.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  return [...new Set(spellings)].filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

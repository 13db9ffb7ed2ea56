import { basicCredentials, percentDecode } from './basic-credentials.js';
import type { ClientTls } from './client-tls.js';
import { checkCustomHeaders } from './custom-headers.js';
import { type AwsSigner, awsSigner } from './kinds/aws/aws-signer.js';
import type { Address, Header, Kind } from './kinds/kind.js';
import { KINDS, type KindSettings } from './kinds/kinds.js';
import { type Shaper, shaperFor } from './kinds/shape-body.js';
import type { OAuthClient } from './oauth/oauth-client.js';
import { TokenRequest } from './oauth/token-request.js';
import { Peer } from './peer.js';
import { describeUrl, type WebhookUrl } from './webhook-url.js';

/** Masking anything shorter, such as `1` or `true`, would garble answers that quote nothing. */
const SHORTEST_SECRET = 6;

export interface EndpointSettings extends Partial<KindSettings> {
  /** Access tokens are kept apart by this, even if the client is the same. */
  tokenKey: string;
  tls: ClientTls | null;
  oauth: OAuthClient | null;
}

/** A URL with its kind, extra headers and credentials, parsed once for all the attempts that go there. */
export class Target {
  readonly url: WebhookUrl;
  readonly peer: Peer;
  /** Null unless requests need an OAuth access token. */
  readonly tokenRequest: TokenRequest | null;
  readonly kind: Kind;
  readonly address: Address;
  readonly shape: Shaper;
  /** Null unless the kind is a service of AWS's. */
  readonly signForAws: AwsSigner | null;
  /** Those that every attempt shares. */
  readonly headerLines: string;
  /** False if an extra header, or a part of AWS's `Authorization`, could break out of its line. */
  readonly isSendable: boolean;
  readonly hasTraceparent: boolean;
  /** What the API shows to nobody once it is saved, and so must not come back in an answer. The longest first. */
  readonly secrets: readonly string[];

  constructor(href: string, headers: Readonly<Record<string, string>> = {}, settings?: EndpointSettings) {
    const { type = 'webhook', template = null, aws = null } = settings ?? {};
    // The URL parser escapes or drops every space, control character and non-ASCII character in these parts.
    const url = new URL(href);
    const entries: Header[] = Object.entries(headers);
    const isGiven = (wanted: string): boolean => entries.some(([name]) => name.toLowerCase() === wanted);
    // A request has room for one Authorization header, and the one that was spelled out wins.
    const basic = basicCredentials(url);
    if (basic !== null && !isGiven('authorization')) entries.push(['Authorization', basic]);
    this.secrets = secretsOf(url, entries, aws?.secretAccessKey);
    // Some firewalls take a request without this header for a robot's, and refuse it.
    if (!isGiven('accept')) entries.push(['Accept', '*/*']);

    this.hasTraceparent = isGiven('traceparent');
    entries.unshift(['Host', url.host], ['Connection', 'keep-alive']);
    this.headerLines = entries.map(([name, value]) => `${name}: ${value}\r\n`).join('');
    this.isSendable =
      checkCustomHeaders(headers).length === 0 && (!aws || /^[!-~]+$/.test(aws.accessKeyId + aws.region));
    this.kind = KINDS[type];
    this.address = { href: url.href, pathname: url.pathname, path: url.pathname + url.search };
    this.shape = shaperFor({ type, template });
    this.signForAws = aws && this.kind.awsService ? awsSigner(this.kind.awsService, aws, url, entries) : null;
    this.url = describeUrl(href);
    this.peer = new Peer(url.origin, settings?.tls);
    this.tokenRequest = settings?.oauth ? new TokenRequest(settings.tokenKey, settings.oauth, settings.tls) : null;
  }
}

function secretsOf({ password }: URL, headers: readonly Header[], awsSecret: string | undefined): string[] {
  // A receiver may quote `Bearer abc` without its scheme.
  const values = headers.flatMap(([, value]) => [value, value.replace(/^\w+ +/, '')]);
  if (password !== '') values.push(password, percentDecode(password).toString());
  if (awsSecret) values.push(awsSecret);
  const spellings = values.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  return [...new Set(spellings)].filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

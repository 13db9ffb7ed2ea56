import { hash } from 'node:crypto';
import type { ClientTls } from '../client-tls.js';
import { Peer } from '../peer.js';
import type { OAuthClient } from './oauth-client.js';

/** For a token whose provider does not say when it expires. A 401 or 403 ends it sooner. */
const ASSUMED_LIFETIME_MS = 3_600_000;
const RENEWAL_MARGIN_MS = { least: 1000, most: 60_000 };

/** A token is renewed when a tenth of its life is left, so that it does not expire on its way to the receiver. */
function untilNearItsEnd(lifetimeMs: number | null): number {
  if (lifetimeMs === null) return ASSUMED_LIFETIME_MS;
  return lifetimeMs - Math.min(Math.max(lifetimeMs / 10, RENEWAL_MARGIN_MS.least), RENEWAL_MARGIN_MS.most);
}

/** One client's request for an access token: RFC 6749, section 4.4. */
export class TokenRequest {
  /** Names the endpoint and all its credentials, so that a token does not outlive a change of them. */
  readonly key: string;
  /** The provider is offered the endpoint's client certificate, since some bind their tokens to it. */
  readonly peer: Peer;
  /** For a provider with a public certificate, though the endpoint names a private authority. Null if it names none. */
  readonly publicPeer: Peer | null;
  /** Each spelling in which a provider might quote the client's secret. */
  readonly secrets: readonly string[];
  /** Escaping changes the id or the secret, so a provider that does not undo it will refuse them. */
  readonly mayNeedRawBasic: boolean;
  readonly #head: string;
  readonly #form: string;

  constructor(
    tokenKey: string,
    client: OAuthClient,
    tls: ClientTls | null,
    /** How long a token is used, given its life if the provider states one. */
    readonly keepMs: (lifetimeMs: number | null) => number = untilNearItsEnd,
  ) {
    const { clientId, clientSecret, scope, audience, resource, method } = client;
    const { origin, host, pathname, search } = new URL(client.tokenUrl);
    this.key = hash('sha256', JSON.stringify([tokenKey, client, tls]));
    this.peer = new Peer(origin, tls);
    this.publicPeer = tls?.ca ? new Peer(origin, { ...tls, ca: null }) : null;

    const raw = `${clientId}:${clientSecret}`;
    // Section 2.3.1 has both parts escaped before they are joined.
    const escaped = `${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`;
    const basic = Buffer.from(method === 'basic_raw' ? raw : escaped).toString('base64');
    this.mayNeedRawBasic = method === 'basic' && escaped !== raw;
    this.#form = new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope }),
      ...(audience && { audience }),
      ...(resource && { resource }),
      ...(method === 'post' && { client_id: clientId, client_secret: clientSecret }),
    }).toString();
    this.#head =
      `POST ${pathname}${search} HTTP/1.1\r\n` +
      `Host: ${host}\r\n` +
      'Connection: close\r\n' +
      'Accept: application/json\r\n' +
      (method === 'post' ? '' : `Authorization: Basic ${basic}\r\n`) +
      'Content-Type: application/x-www-form-urlencoded\r\n' +
      `Content-Length: ${this.#form.length}\r\n`;

    const inForm = new URLSearchParams({ '': clientSecret }).toString().slice(1);
    const inJson = JSON.stringify(clientSecret).slice(1, -1);
    this.secrets = [basic, inForm, encodeURIComponent(clientSecret), inJson, clientSecret];
  }

  bytes(userAgent: string): Buffer {
    return Buffer.from(`${this.#head}User-Agent: ${userAgent}\r\n\r\n${this.#form}`);
  }
}

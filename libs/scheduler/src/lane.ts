import { LRUCache } from 'lru-cache';
import type { LaneRoute } from '#deliveries';
import { unpooled, type Cipher } from '#platform';
import { Signer, Target, type AwsCredentials, type ClientTls, type OAuthClient } from '#sender';
import type { SlotOwner } from './slots/destination.js';

/** Keyed by the sealed bytes: the digest would not tell apart two URLs that differ only in the password. */
export type TargetCache = LRUCache<string, Target>;

export function newTargetCache(): TargetCache {
  return new LRUCache({ max: 2000 });
}

/** A lane with its settings, opened when first needed. Its methods throw if a value does not decrypt. */
export class Lane implements SlotOwner {
  readonly route: LaneRoute;
  readonly accountId: string;
  readonly destination: string;
  readonly isPerRequest: boolean;
  private signing: { signer: Signer; secretsOverlap: boolean; keysOverlap: boolean } | undefined;
  private endpoint: Target | undefined;

  constructor(
    route: LaneRoute,
    private readonly cipher: Cipher,
    private readonly ownTargets: TargetCache,
  ) {
    const sealed = Object.entries(route).filter((entry): entry is [string, Buffer] => Buffer.isBuffer(entry[1]));
    this.route = { ...route, ...Object.fromEntries(sealed.map(([name, bytes]) => [name, unpooled(bytes)])) };
    this.accountId = route.accountId;
    this.destination = `${route.accountId} ${route.origin}`;
    this.isPerRequest = route.endpointVersion === null;
  }

  signerAt(time: Date): Signer {
    const { previousExpiresAt, previousKeyExpiresAt } = this.route;
    const secretsOverlap = previousExpiresAt !== null && time < previousExpiresAt;
    const keysOverlap = previousKeyExpiresAt !== null && time < previousKeyExpiresAt;
    if (this.signing?.secretsOverlap !== secretsOverlap || this.signing.keysOverlap !== keysOverlap) {
      this.signing = { signer: this.openSigner(secretsOverlap, keysOverlap), secretsOverlap, keysOverlap };
    }
    return this.signing.signer;
  }

  targetFor(ownUrl: Buffer | null): Target {
    const { url } = this.route;
    if (url) return (this.endpoint ??= this.openEndpoint(url));
    if (!ownUrl) throw new Error('its URL is missing from the database');
    const key = ownUrl.toString('latin1');
    let target = this.ownTargets.get(key);
    if (!target) this.ownTargets.set(key, (target = new Target(this.cipher.openText(ownUrl))));
    return target;
  }

  private openSigner(secretsOverlap: boolean, keysOverlap: boolean): Signer {
    const { secret, previousSecret, signingKey, previousSigningKey } = this.route;
    const keys = signingKey ? [signingKey, keysOverlap ? previousSigningKey : null] : [];
    return new Signer(
      this.cipher.openText(secret),
      secretsOverlap && previousSecret ? this.cipher.openText(previousSecret) : null,
      keys.flatMap((key) => (key ? this.cipher.openText(key) : [])),
    );
  }

  private openEndpoint(url: Buffer): Target {
    const { lane, headers, tls, auth, type, template, aws } = this.route;
    return new Target(this.cipher.openText(url), this.openJson<Record<string, string>>(headers) ?? {}, {
      // Each saving seals the client anew, so a token never outlives that.
      tokenKey: `${lane} ${auth?.toString('base64')}`,
      tls: this.openJson<ClientTls>(tls),
      oauth: this.openJson<OAuthClient>(auth),
      type: type ?? undefined,
      template: this.openJson<unknown>(template),
      aws: this.openJson<AwsCredentials>(aws),
    });
  }

  private openJson<Value>(sealed: Buffer | null): Value | null {
    return sealed && (JSON.parse(this.cipher.openText(sealed)) as Value);
  }
}

import { LRUCache } from 'lru-cache';
import type { LaneRoute } from '#deliveries';
import type { Cipher } from '#platform';
import { Signer, Target } from '#sender';
import type { SlotOwner } from './slots/destination.js';

/** Keyed by the sealed bytes: the digest would not tell apart two URLs that differ only in the password. */
export type TargetCache = LRUCache<string, Target>;

export function newTargetCache(): TargetCache {
  return new LRUCache({ max: 2000 });
}

/** A lane with its settings, opened when first needed. Its methods throw if a value does not decrypt. */
export class Lane implements SlotOwner {
  readonly accountId: string;
  readonly destination: string;
  private signing: { signer: Signer; overlap: boolean } | undefined;
  private endpoint: Target | undefined;

  constructor(
    readonly route: LaneRoute,
    private readonly cipher: Cipher,
    private readonly ownTargets: TargetCache,
  ) {
    this.accountId = route.accountId;
    this.destination = `${route.accountId} ${route.origin}`;
  }

  signerAt(time: Date): Signer {
    const { secret, previousSecret, previousExpiresAt } = this.route;
    const previous = previousExpiresAt && time < previousExpiresAt ? previousSecret : null;
    if (this.signing?.overlap !== (previous !== null)) {
      const signer = new Signer(this.cipher.openText(secret), previous && this.cipher.openText(previous));
      this.signing = { signer, overlap: previous !== null };
    }
    return this.signing.signer;
  }

  targetFor(ownUrl: Buffer | null): Target {
    const { url, headers } = this.route;
    if (url) {
      return (this.endpoint ??= new Target(
        this.cipher.openText(url),
        headers ? (JSON.parse(this.cipher.openText(headers)) as Record<string, string>) : {},
      ));
    }
    if (!ownUrl) throw new Error('its URL is missing from the database');
    const key = ownUrl.toString('latin1');
    let target = this.ownTargets.get(key);
    if (!target) this.ownTargets.set(key, (target = new Target(this.cipher.openText(ownUrl))));
    return target;
  }
}

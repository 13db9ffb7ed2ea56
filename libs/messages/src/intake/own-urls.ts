import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Cipher, Settings, unpooled } from '#platform';
import { AddressPolicy, parseWebhookUrl } from '#sender';
import type { OwnUrl } from '../domain/route.js';

export type SealedUrl = OwnUrl & { sealed: Buffer | null };

/** Judges and seals the URLs that messages name. Producers repeat the same few, so each is done once a minute. */
@Injectable()
export class OwnUrls {
  private readonly policy: AddressPolicy;
  private readonly recent = new LRUCache<string, SealedUrl>({ max: 2000, ttl: 60_000, ttlResolution: 1000 });

  constructor(
    private readonly cipher: Cipher,
    settings: Settings,
  ) {
    this.policy = new AddressPolicy(settings);
  }

  judge(text: string): SealedUrl {
    const known = this.recent.get(text);
    if (known) return known;
    const parsed = parseWebhookUrl(text, this.policy);
    if (!parsed.ok) return { usable: false, reason: parsed.reason, sealed: null };
    const { href, origin, sha256 } = parsed.url;
    const url: SealedUrl = { usable: true, origin, urlSha256: sha256, sealed: unpooled(this.cipher.seal(href)) };
    this.recent.set(text, url);
    return url;
  }

  /** The URL that an earlier message named. Null stands for one that was unusable, or has been erased. */
  reuse(sealed: Buffer | null): SealedUrl {
    const url = sealed && this.cipher.tryOpen(sealed);
    if (url) return this.judge(url.toString());
    return {
      usable: false,
      reason: "the one that the batch's items named is unusable, or has been erased",
      sealed: null,
    };
  }
}

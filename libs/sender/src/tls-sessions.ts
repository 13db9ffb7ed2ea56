import type { SecureContext } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { unpooled } from '#platform/pure';
import { classicalContextOf } from './secure-context.js';

/**
 * A certificate is checked in a full handshake. Its connection, and those that resume its session, take requests for this
 * long after it. A plain connection has the same limit, so that a change in DNS is followed.
 */
export const TRUSTED_MS = 600_000;
/** A session holds the server's certificate, and its ticket is as large as the server likes. */
const MOST_BYTES = 16 * 1024 * 1024;
const LARGEST_SESSION_BYTES = 16 * 1024;
const SMALLEST_SHARE_BYTES = 1024;
const REFUSAL_REMEMBERED_MS = 3_600_000;

export interface TlsSession {
  data: Buffer;
  /** By `performance.now()`. */
  trustedUntil: number;
  /** The server was offered every key exchange that we have, and chose one that is not post-quantum. */
  choseClassical: boolean;
}

/** One session for each `Peer.poolKey`. Resuming skips the check of the certificate, so no other peer may have it. */
export class TlsSessions {
  readonly #sessions = new LRUCache<string, TlsSession>({
    maxSize: MOST_BYTES,
    maxEntrySize: LARGEST_SESSION_BYTES,
    sizeCalculation: ({ data }) => Math.max(data.length, SMALLEST_SHARE_BYTES),
  });
  readonly #refused = new LRUCache<string, true>({ max: 1000, ttl: REFUSAL_REMEMBERED_MS });

  #classicalContext: SecureContext | undefined;

  /** `ca` is what the sender trusts for peers with no TLS settings. */
  constructor(private readonly ca: string | undefined) {}

  /** For such a peer, when its session `choseClassical`. */
  get classicalContext(): SecureContext {
    return (this.#classicalContext ??= classicalContextOf({ ca: this.ca }));
  }

  find(key: string): TlsSession | undefined {
    const session = this.#sessions.get(key);
    return session && performance.now() < session.trustedUntil ? session : undefined;
  }

  keep(key: string, session: TlsSession): void {
    if (!this.#refused.has(key)) this.#sessions.set(key, { ...session, data: unpooled(session.data) });
  }

  /** Some servers end the handshake when they are offered a session, rather than ignore it. */
  refuse(key: string): void {
    this.#sessions.delete(key);
    this.#refused.set(key, true);
  }
}

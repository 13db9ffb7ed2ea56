import { LRUCache } from 'lru-cache';
import { IDLE_MS, MAX_IDLE_MS } from './response/response-head.js';

/** A request takes time to arrive, and a server's timer may be a second early. */
const MARGIN_MS = 1500;
const REMEMBERED_MS = 3_600_000;
const MOST_PEERS = 20_000;

/**
 * How long a connection to each peer may have been idle and still be used. Most servers keep one for a minute and do not
 * say so, and a request that crosses the closing fails. So the limit is what the peer has been seen to do, less a margin.
 */
export class IdleLimits {
  readonly #shown = new LRUCache<string, number>({ max: MOST_PEERS });
  readonly #doubted = new LRUCache<string, true>({ max: MOST_PEERS, ttl: REMEMBERED_MS });

  of(key: string): number {
    if (this.isDoubted(key)) return IDLE_MS;
    return Math.min(MAX_IDLE_MS, Math.max(IDLE_MS, (this.#shown.get(key) ?? 0) - MARGIN_MS));
  }

  stayedOpen(key: string, idleMs: number): void {
    if (idleMs > (this.#shown.get(key) ?? IDLE_MS)) this.#shown.set(key, idleMs);
  }

  closedByPeer(key: string, idleMs: number): void {
    this.#shown.set(key, idleMs);
  }

  /** A connection that looked open was dead, as when a firewall forgets it without a word. Watching cannot show that. */
  doubt(key: string): void {
    this.#doubted.set(key, true);
  }

  isDoubted(key: string): boolean {
    return this.#doubted.has(key);
  }
}

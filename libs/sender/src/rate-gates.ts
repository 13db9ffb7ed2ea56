import { LRUCache } from 'lru-cache';

export interface RateLimit {
  /** The requests that count together. */
  key: string;
  perSecond: number;
}

/** Timers are late by a little, so requests that were booked apart may come this much closer. */
const TOLERANCE_MS = 50;

/**
 * A claim books evenly spaced times for a rate-limited endpoint, but requests that then wait for a token, a name or a
 * connection are all ready at once. This is the check at the moment of writing, which turns those away to be booked anew.
 */
export class RateGates {
  private readonly nextAt = new LRUCache<string, number>({ max: 10_000 });

  /** Counts the request if it may leave. */
  admits({ key, perSecond }: RateLimit, monotonicMs: number): boolean {
    const nextAt = Math.max(this.nextAt.get(key) ?? monotonicMs, monotonicMs);
    if (nextAt - monotonicMs > TOLERANCE_MS) return false;
    this.nextAt.set(key, nextAt + 1000 / perSecond);
    return true;
  }
}

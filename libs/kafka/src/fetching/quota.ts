const SMALLEST_FETCH_BYTES = 64 << 10;
/** Under a quota, some fetches pass and others are refused. This long after a refusal, it still counts as throttled. */
const THROTTLED_FOR_MS = 30_000;

/**
 * Keeps to one broker's quota. The broker refuses a whole fetch that would exceed it, and names a wait. Clients share
 * a quota, so a large fetch might never fit: after each refusal the next asks for less.
 */
export class Quota {
  private waitUntil = -Infinity;
  private fetchBytes = Infinity;

  get waitMs(): number {
    return Math.max(0, this.waitUntil - performance.now());
  }

  get isThrottled(): boolean {
    return performance.now() < this.waitUntil + THROTTLED_FOR_MS;
  }

  allowedBytes(wanted: number): number {
    return Math.min(wanted, Math.round(this.fetchBytes));
  }

  noteAnswer(askedBytes: number, throttleMs: number): void {
    if (throttleMs > 0) this.waitUntil = performance.now() + throttleMs;
    if (!this.isThrottled) this.fetchBytes = Infinity;
    else this.fetchBytes = Math.max(SMALLEST_FETCH_BYTES, askedBytes * (throttleMs > 0 ? 0.25 : 1.1));
  }
}

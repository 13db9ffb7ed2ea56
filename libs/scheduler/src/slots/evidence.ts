import { TUNING } from './tuning.js';

const { firstWindow, freshMs, overdueFactor, leastPatienceMs, firstPatienceShare, usualTimeWeight, recentMs } =
  TUNING.evidence;

/** How a slot's request ended: with an HTTP status, by the deadline, in another way, or it never left. */
export type SlotUse = 'answered' | 'timed_out' | 'other' | 'unsent';

export const STANDINGS = ['answering', 'unknown', 'hanging'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface SlotLimits {
  total: number;
  perDestination: number;
  timeoutMs: number;
}

/** What a destination's requests have shown about it. All times are in milliseconds. */
export class Evidence {
  private earnedWindow: number;
  private usualMs: number | null = null;
  private answeredAt = -Infinity;
  private answers = 0;
  /** The start of the first request since the last answer. A request that later ones have overtaken proves nothing. */
  private silentSince = Infinity;

  constructor(private readonly limits: SlotLimits) {
    this.earnedWindow = Math.min(firstWindow, limits.perDestination);
  }

  standing(now: number): Standing {
    if (now - this.silentSince > this.patienceMs) return 'hanging';
    return this.isFresh(now) ? 'answering' : 'unknown';
  }

  /** How many requests it may have in flight. */
  window(now: number): number {
    return this.isFresh(now) ? this.earnedWindow : Math.min(firstWindow, this.earnedWindow);
  }

  /** About how many answers it gave in the last second: each counts for less as it ages. */
  recentAnswers(now: number): number {
    return this.answers * Math.exp((this.answeredAt - now) / recentMs);
  }

  started(now: number): void {
    this.silentSince = Math.min(this.silentSince, now);
  }

  /** `inFlight` includes the request that has ended. */
  ended(use: SlotUse, tookMs: number, inFlight: number, now: number): void {
    if (use === 'answered') {
      // Only a window that is in use grows, or a quiet destination would save up slots for the day that it hangs.
      const window = this.window(now);
      this.earnedWindow = Math.min(this.limits.perDestination, inFlight * 2 >= window ? window + 1 : window);
      const usual = this.usualMs ?? tookMs;
      this.usualMs = usual + (tookMs - usual) * (tookMs > usual ? usualTimeWeight.slower : usualTimeWeight.faster);
      this.answers = this.recentAnswers(now) + 1;
      this.answeredAt = now;
      this.silentSince = Infinity;
    } else if (use === 'timed_out') {
      this.earnedWindow = Math.max(1, this.window(now) >> 1);
      if (this.silentSince !== Infinity) this.silentSince = -Infinity;
    } else if (use === 'other' ? tookMs <= this.patienceMs : inFlight === 1 && this.standing(now) !== 'hanging') {
      // A prompt failure, such as a refused connection, holds no slot for long; nor does a request that never left.
      this.silentSince = Infinity;
    }
  }

  private get patienceMs(): number {
    if (this.usualMs === null) return this.limits.timeoutMs * firstPatienceShare;
    return Math.max(leastPatienceMs, this.usualMs * overdueFactor);
  }

  private isFresh(now: number): boolean {
    return now - this.answeredAt <= freshMs + (this.usualMs ?? 0);
  }
}

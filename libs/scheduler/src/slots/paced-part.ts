import type { Destination } from './destination.js';
import type { SlotUse } from './evidence.js';
import { Line } from './line.js';

/** The share of this part that may start at once. The rest is spread over one timeout. */
const BURST_SHARE = 1 / 3;
/** So many starts are kept for destinations that have only just begun to wait. */
const STARTS_KEPT = 3;
const NEW_FOR_MS = 1000;
/** The smallest is sought among this many of the newest. */
const COMPARED = 32;

/**
 * Slots for one trial request, to a destination that is not known to hang and that the other parts have no room for.
 * A request that ends before its deadline earns its start back. Otherwise starts come so slowly that requests that
 * hang cannot fill the part, and a newcomer never has to wait for a timeout.
 */
export class PacedPart {
  held = 0;
  private readonly byWaitingSince = new Line<Destination>();
  private readonly byLatestWork = new Line<Destination>();
  private readonly burst: number;
  private starts: number;
  private countedAt = 0;
  private isTurnOfLatestWork = false;

  constructor(
    readonly size: number,
    private readonly timeoutMs: number,
  ) {
    this.starts = this.burst = Math.ceil(size * BURST_SHARE);
  }

  join(destination: Destination, hasNewWork: boolean, now: number): void {
    if (!this.admits(destination, now)) return;
    if (!destination.pacedPlace.line) destination.waitingSince = now;
    this.byWaitingSince.join(destination.pacedPlace);
    if (hasNewWork) this.byLatestWork.moveToEnd(destination.arrivalPlace);
  }

  /**
   * The newest and smallest go first. Every other start goes to the one that got work last: after a restart all have
   * waited equally long, and that finds a busy sender among them.
   */
  next(now: number): Destination | null {
    const regained = ((now - this.countedAt) * (this.size - this.burst)) / this.timeoutMs;
    this.starts = Math.min(this.burst, this.starts + regained);
    this.countedAt = now;
    if (this.starts < 1 || this.held === this.size) return null;
    const hasSpare = this.starts >= Math.min(this.burst, STARTS_KEPT + 1);
    const latest = hasSpare && this.isTurnOfLatestWork ? this.lastOf(this.byLatestWork, now) : null;
    const chosen = latest ?? this.smallestOfNewest(now);
    if (!chosen || (!hasSpare && now - chosen.waitingSince > NEW_FOR_MS)) return null;
    if (hasSpare) this.isTurnOfLatestWork = !latest;
    this.starts--;
    return chosen;
  }

  ended(use: SlotUse): void {
    if (use !== 'timed_out') this.starts = Math.min(this.burst, this.starts + 1);
  }

  private smallestOfNewest(now: number): Destination | null {
    const newest = this.lastOf(this.byWaitingSince, now);
    if (!newest) return null;
    let smallest = newest;
    for (let i = 1, place = newest.pacedPlace.ahead; place && i < COMPARED; i++, place = place.ahead) {
      if (newest.waitingSince - place.item.waitingSince > NEW_FOR_MS) break;
      if (place.item.size < smallest.size && this.admits(place.item, now)) smallest = place.item;
    }
    return smallest;
  }

  private lastOf(line: Line<Destination>, now: number): Destination | null {
    while (line.last && !this.admits(line.last.item, now)) line.last.leave();
    return line.last?.item ?? null;
  }

  /** One at a time for an account, however many origins it names. */
  private admits({ inFlight, account, evidence }: Destination, now: number): boolean {
    return inFlight === 0 && account.held.paced === 0 && evidence.standing(now) !== 'hanging';
  }
}

import { LinkedList } from '#platform/pure';
import type { DestinationSlots } from './destination.js';
import type { SlotUse } from './evidence.js';
import { TUNING } from './tuning.js';

const { burstShare, startsKept, newForMs } = TUNING.paced;

/**
 * Slots for one trial request, to a destination that is not known to hang and that the other parts have no room for.
 * A request that ends before its deadline earns its start back. Otherwise starts come so slowly that requests that
 * hang cannot fill the part, and a newcomer never has to wait for a timeout.
 */
export class PacedPart {
  held = 0;
  private readonly byWaitingSince = new LinkedList<DestinationSlots>();
  private readonly byLatestWork = new LinkedList<DestinationSlots>();
  private readonly burst: number;
  private starts: number;
  private countedAt = 0;
  private isTurnOfLatestWork = false;

  constructor(
    readonly size: number,
    private readonly timeoutMs: number,
  ) {
    this.starts = this.burst = Math.ceil(size * burstShare);
  }

  join(destination: DestinationSlots, hasNewWork: boolean, now: number): void {
    if (!this.admits(destination, now)) return;
    if (!destination.pacedLink.list) destination.waitingSince = now;
    this.byWaitingSince.join(destination.pacedLink);
    if (hasNewWork) this.byLatestWork.moveToEnd(destination.arrivalLink);
  }

  /**
   * The newest go first. Every other start goes to the one that got work last: after a restart all have
   * waited equally long, and that finds a busy sender among them.
   */
  next(now: number): DestinationSlots | null {
    const regained = ((now - this.countedAt) * (this.size - this.burst)) / this.timeoutMs;
    this.starts = Math.min(this.burst, this.starts + regained);
    this.countedAt = now;
    if (this.starts < 1 || this.held === this.size) return null;
    const hasSpare = this.starts >= Math.min(this.burst, startsKept + 1);
    const latest = hasSpare && this.isTurnOfLatestWork ? this.lastOf(this.byLatestWork, now) : null;
    const chosen = latest ?? this.lastOf(this.byWaitingSince, now);
    if (!chosen || (!hasSpare && now - chosen.waitingSince > newForMs)) return null;
    if (hasSpare) this.isTurnOfLatestWork = !latest;
    this.starts--;
    return chosen;
  }

  ended(use: SlotUse): void {
    if (use !== 'timed_out') this.starts = Math.min(this.burst, this.starts + 1);
  }

  private lastOf(list: LinkedList<DestinationSlots>, now: number): DestinationSlots | null {
    while (list.last && !this.admits(list.last.item, now)) list.last.leave();
    return list.last?.item ?? null;
  }

  /** One at a time for an account, however many origins it names. */
  private admits({ inFlight, account, evidence }: DestinationSlots, now: number): boolean {
    return inFlight === 0 && account.held.paced === 0 && evidence.standing(now) !== 'hanging';
  }
}

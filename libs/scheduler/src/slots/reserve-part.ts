import { LinkedList } from '#platform/pure';
import type { DestinationSlots } from './destination.js';
import { TUNING } from './tuning.js';

const { answersNeeded } = TUNING.reserve;

/**
 * Slots for destinations that are answering right now. When an outage begins, thousands that are about to hang still
 * look healthy, and they fill the common part. Each slot taken here asks for more recent answers than the one before,
 * so they cannot fill this part too: few destinations can have answered many times in the last second.
 */
export class ReservePart {
  held = 0;
  private readonly list = new LinkedList<DestinationSlots>();

  constructor(readonly size: number) {}

  join(destination: DestinationSlots, now: number): void {
    if (destination.evidence.recentAnswers(now) >= answersNeeded.first) this.list.join(destination.reserveLink);
  }

  admitsAtOnce(destination: DestinationSlots, now: number): boolean {
    return !this.list.first && this.admits(destination, now);
  }

  /** One that is refused leaves the list, and joins again with its next answer or its next work. */
  next(now: number): DestinationSlots | null {
    while (this.held < this.size && this.list.first) {
      const destination = this.list.first.item;
      destination.reserveLink.leave();
      if (destination.wantsSlot(now) && this.admits(destination, now)) return destination;
    }
    return null;
  }

  private admits({ account, evidence }: DestinationSlots, now: number): boolean {
    if (account.held.reserve >= this.size - this.held || evidence.standing(now) !== 'answering') return false;
    const { first, last } = answersNeeded;
    return evidence.recentAnswers(now) >= first * (last / first) ** (this.held / this.size);
  }
}

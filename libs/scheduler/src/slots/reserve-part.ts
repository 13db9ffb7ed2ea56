import type { Destination } from './destination.js';
import { Line } from './line.js';

/** The answers in the last second that earn the first slot of the reserve, and the last. */
const ANSWERS_NEEDED = { first: 0.5, last: 64 };

/**
 * Slots for destinations that are answering right now. When an outage begins, thousands that are about to hang still
 * look healthy, and they fill the common part. Each slot taken here asks for more recent answers than the one before,
 * so they cannot fill this part too: few destinations can have answered many times in the last second.
 */
export class ReservePart {
  held = 0;
  private readonly line = new Line<Destination>();

  constructor(readonly size: number) {}

  join(destination: Destination, now: number): void {
    if (destination.evidence.recentAnswers(now) >= ANSWERS_NEEDED.first) this.line.join(destination.reservePlace);
  }

  admitsAtOnce(destination: Destination, now: number): boolean {
    return !this.line.first && this.admits(destination, now);
  }

  /** One that is refused leaves the line, and joins again with its next answer or its next work. */
  next(now: number): Destination | null {
    while (this.held < this.size && this.line.first) {
      const destination = this.line.first.item;
      destination.reservePlace.leave();
      if (destination.wantsSlot(now) && this.admits(destination, now)) return destination;
    }
    return null;
  }

  private admits({ account, evidence }: Destination, now: number): boolean {
    if (account.held.reserve >= this.size - this.held || evidence.standing(now) !== 'answering') return false;
    const { first, last } = ANSWERS_NEEDED;
    return evidence.recentAnswers(now) >= first * (last / first) ** (this.held / this.size);
  }
}

import { CAPS, type Account, type Cap, type Destination } from './destination.js';
import type { Standing } from './evidence.js';
import { Line } from './line.js';

/** Of all slots. With the defaults, 350 slots of 30 s go round 5,000 hanging destinations in about 7 minutes. */
const HANGING_SHARE = 0.35;
/**
 * Once this share of all slots hangs, there is an outage, and an untried destination is likely to hang too. It is more
 * than one account can hold.
 */
const OUTAGE_SHARE = 0.3;
const UNKNOWN_SHARE_IN_OUTAGE = 0.2;
/** A destination with no fresh answer needs this many free slots for each that it holds, to take another. */
const FREE_PER_UNPROVEN = 16;
/** An account needs this many free slots for each that it holds, to take another. */
const FREE_PER_HELD: Record<Cap, number> = { usual: 2, lower: 3 };

const USUAL_ORDER: readonly Standing[] = ['answering', 'hanging', 'unknown'];
/** Those that answer come first, but not in every turn: they could keep the others out for ever. */
const TURNS: readonly (readonly Standing[])[] = [
  USUAL_ORDER,
  USUAL_ORDER,
  ['unknown', 'answering', 'hanging'],
  USUAL_ORDER,
  USUAL_ORDER,
  ['hanging', 'answering', 'unknown'],
];

/** Most of the slots. Destinations take turns at them, in one line for each standing. */
export class CommonPart {
  /** By the standing that the destination had when it took the slot. */
  readonly held: Record<Standing, number> = { answering: 0, unknown: 0, hanging: 0 };
  /** Requests in flight, in any part, whose destinations hung when last counted. */
  hangingRequests = 0;
  private readonly lines: Record<Standing, Line<Destination>> = {
    answering: new Line(),
    unknown: new Line(),
    hanging: new Line(),
  };
  private turn = 0;

  constructor(
    readonly size: number,
    private readonly total: number,
  ) {}

  get free(): number {
    return this.size - this.held.answering - this.held.unknown - this.held.hanging;
  }

  join(destination: Destination, now: number): void {
    this.lines[destination.evidence.standing(now)].join(destination.commonPlace);
  }

  /** Whether it may have a slot at once, without passing anyone who could use that slot. */
  admitsAtOnce(destination: Destination, now: number): boolean {
    const standing = destination.evidence.standing(now);
    if (this.free === 0 || !this.hasRoomFor(standing) || this.isCapped(destination, standing)) return false;
    return USUAL_ORDER.every((other) => !this.lines[other].first || !this.hasRoomFor(other));
  }

  /** Takes the destination whose turn it is out of its line. */
  next(now: number): Destination | null {
    while (this.free > 0) {
      const line = this.lineInTurn();
      if (!line?.first) break;
      const destination = line.first.item;
      const standing = destination.evidence.standing(now);
      destination.commonPlace.leave();
      if (!destination.wantsSlot(now)) continue;
      if (this.lines[standing] !== line) this.join(destination, now);
      else if (this.isCapped(destination, standing))
        destination.account.capped[destination.capWhile(standing)].join(destination.commonPlace);
      else {
        this.turn = (this.turn + 1) % TURNS.length;
        return destination;
      }
    }
    return null;
  }

  /** Lets some of the account's capped destinations try again. */
  uncap(account: Account, count: number, now: number): void {
    for (const cap of CAPS) this.rejoin(account.capped[cap], count, now);
  }

  /** The same, but only as many as its caps have room for. */
  uncapIntoRoom(account: Account, most: number, now: number): void {
    for (const cap of CAPS) this.rejoin(account.capped[cap], Math.min(most, this.roomOf(account, cap)), now);
  }

  private rejoin(capped: Line<Destination>, count: number, now: number): void {
    for (let i = 0; i < count && capped.first; i++) this.join(capped.first.item, now);
  }

  /** How many more slots the account could take now, if nobody else took any. */
  private roomOf({ held }: Account, cap: Cap): number {
    return Math.ceil((this.free - held.common * FREE_PER_HELD[cap]) / (FREE_PER_HELD[cap] + 1));
  }

  private lineInTurn(): Line<Destination> | null {
    for (const standing of TURNS[this.turn] ?? USUAL_ORDER) {
      if (this.lines[standing].first && this.hasRoomFor(standing)) return this.lines[standing];
    }
    return null;
  }

  private hasRoomFor(standing: Standing): boolean {
    if (standing === 'answering') return true;
    if (standing === 'hanging') return this.held.hanging < this.total * HANGING_SHARE;
    const isOutage = Math.max(this.hangingRequests, this.held.hanging) >= this.total * OUTAGE_SHARE;
    return !isOutage || this.held.unknown < this.total * UNKNOWN_SHARE_IN_OUTAGE;
  }

  /** An account may hold at most half as many slots as are still free, so no number of lanes lets it crowd anyone out. */
  private isCapped(destination: Destination, standing: Standing): boolean {
    if (this.roomOf(destination.account, destination.capWhile(standing)) <= 0) return true;
    return standing !== 'answering' && destination.inFlight * FREE_PER_UNPROVEN >= this.free;
  }
}

import { LinkedList } from '#platform/pure';
import { CAPS, type AccountSlots, type Cap, type DestinationSlots } from './destination.js';
import type { Standing } from './evidence.js';
import { TUNING } from './tuning.js';

const { hangingShare, outageShare, unknownShareInOutage, freePerUnproven, freePerHeld } = TUNING.common;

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

/** Most of the slots. Destinations take turns at them, in one list for each standing. */
export class CommonPart {
  /** By the standing that the destination had when it took the slot. */
  readonly held: Record<Standing, number> = { answering: 0, unknown: 0, hanging: 0 };
  /** Requests in flight, in any part, whose destinations hung when last counted. */
  hangingRequests = 0;
  private readonly lists: Record<Standing, LinkedList<DestinationSlots>> = {
    answering: new LinkedList(),
    unknown: new LinkedList(),
    hanging: new LinkedList(),
  };
  private turn = 0;

  constructor(
    readonly size: number,
    private readonly total: number,
  ) {}

  get free(): number {
    return this.size - this.held.answering - this.held.unknown - this.held.hanging;
  }

  join(destination: DestinationSlots, now: number): void {
    this.lists[destination.evidence.standing(now)].join(destination.commonLink);
  }

  /** Whether it may have a slot at once, without passing anyone who could use that slot. */
  admitsAtOnce(destination: DestinationSlots, now: number): boolean {
    const standing = destination.evidence.standing(now);
    if (this.free === 0 || !this.hasRoomFor(standing) || this.isCapped(destination, standing)) return false;
    return USUAL_ORDER.every((other) => !this.lists[other].first || !this.hasRoomFor(other));
  }

  /** Takes the destination whose turn it is out of its list. */
  next(now: number): DestinationSlots | null {
    while (this.free > 0) {
      const list = this.listInTurn();
      if (!list?.first) break;
      const destination = list.first.item;
      const standing = destination.evidence.standing(now);
      destination.commonLink.leave();
      if (!destination.wantsSlot(now)) continue;
      if (this.lists[standing] !== list) this.join(destination, now);
      else if (this.isCapped(destination, standing))
        destination.account.capped[destination.capWhile(standing)].join(destination.commonLink);
      else {
        this.turn = (this.turn + 1) % TURNS.length;
        return destination;
      }
    }
    return null;
  }

  /** Lets some of the account's capped destinations try again. */
  uncap(account: AccountSlots, count: number, now: number): void {
    for (const cap of CAPS) this.rejoin(account.capped[cap], count, now);
  }

  /** The same, but only as many as its caps have room for. */
  uncapIntoRoom(account: AccountSlots, most: number, now: number): void {
    for (const cap of CAPS) this.rejoin(account.capped[cap], Math.min(most, this.roomOf(account, cap)), now);
  }

  private rejoin(capped: LinkedList<DestinationSlots>, count: number, now: number): void {
    for (let i = 0; i < count && capped.first; i++) this.join(capped.first.item, now);
  }

  /** How many more slots the account could take now, if nobody else took any. */
  private roomOf({ held }: AccountSlots, cap: Cap): number {
    return Math.ceil((this.free - held.common * freePerHeld[cap]) / (freePerHeld[cap] + 1));
  }

  private listInTurn(): LinkedList<DestinationSlots> | null {
    for (const standing of TURNS[this.turn] ?? USUAL_ORDER) {
      if (this.lists[standing].first && this.hasRoomFor(standing)) return this.lists[standing];
    }
    return null;
  }

  private hasRoomFor(standing: Standing): boolean {
    if (standing === 'answering') return true;
    if (standing === 'hanging') return this.held.hanging < this.total * hangingShare;
    const isOutage = Math.max(this.hangingRequests, this.held.hanging) >= this.total * outageShare;
    return !isOutage || this.held.unknown < this.total * unknownShareInOutage;
  }

  private isCapped(destination: DestinationSlots, standing: Standing): boolean {
    if (this.roomOf(destination.account, destination.capWhile(standing)) <= 0) return true;
    return standing !== 'answering' && destination.inFlight * freePerUnproven >= this.free;
  }
}

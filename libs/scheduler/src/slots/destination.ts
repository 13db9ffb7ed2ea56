import { LinkedList, Link } from '#platform/pure';
import type { Evidence, Standing } from './evidence.js';

export const PARTS = ['common', 'reserve', 'paced'] as const;
export type PartName = (typeof PARTS)[number];

/** What slots are dealt to: a lane. */
export interface SlotOwner {
  accountId: string;
  /** The same for all lanes of one account to one origin. */
  destination: string;
  /** Its URLs came with the messages, so an account may have any number of such lanes. */
  isPerRequest?: boolean;
}

/**
 * Which of an account's two caps holds for a destination. The `lower` one is for per-request origins that are not
 * answering: however many of those hang, room is left for the account's endpoints and for origins that answer.
 */
export const CAPS = ['usual', 'lower'] as const;
export type Cap = (typeof CAPS)[number];

/** An account that has work waiting or requests in flight. */
export class AccountSlots {
  readonly held: Record<PartName, number> = { common: 0, reserve: 0, paced: 0 };
  /** Its destinations that wait for the account to fall below its cap in the common part. */
  readonly capped: Record<Cap, LinkedList<DestinationSlots>> = { usual: new LinkedList(), lower: new LinkedList() };
  activeDestinations = 0;

  constructor(readonly id: string) {}
}

/** One account's requests to one origin. */
export class DestinationSlots<Owner extends SlotOwner = SlotOwner> {
  inFlight = 0;
  /** When it joined the list for a paced slot. */
  waitingSince = 0;
  hasEndpoint = false;
  /** Its lanes that have work, in the order of their turns. */
  readonly lanes = new Set<Owner>();
  readonly commonLink: Link<DestinationSlots> = new Link(this);
  readonly reserveLink: Link<DestinationSlots> = new Link(this);
  readonly pacedLink: Link<DestinationSlots> = new Link(this);
  readonly arrivalLink: Link<DestinationSlots> = new Link(this);

  constructor(
    readonly key: string,
    readonly evidence: Evidence,
    readonly account: AccountSlots,
  ) {}

  wantsSlot(now: number): boolean {
    return this.lanes.size > 0 && this.inFlight < this.evidence.window(now);
  }

  capWhile(standing: Standing): Cap {
    return this.hasEndpoint || standing === 'answering' ? 'usual' : 'lower';
  }

  /** The lane that gets the next slot, which then goes last. */
  laneInTurn(): Owner | undefined {
    const [lane] = this.lanes;
    if (lane && this.lanes.size > 1 && this.lanes.delete(lane)) this.lanes.add(lane);
    return lane;
  }

  leaveLists(): void {
    this.commonLink.leave();
    this.reserveLink.leave();
    this.pacedLink.leave();
    this.arrivalLink.leave();
  }
}

/** The right to one request in flight. It must be released exactly once. */
export interface Slot {
  readonly destination: DestinationSlots;
  readonly part: PartName;
  /** The destination's, when the slot was taken. */
  readonly standing: Standing;
  startedAt: number;
}

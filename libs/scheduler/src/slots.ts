import { LRUCache } from 'lru-cache';

const FIRST_WINDOW = 4;
/** The part of all slots that only an account with nothing in flight may take. */
const RESERVED_SHARE = 0.2;

/** How a slot's request ended: with an HTTP status, by the deadline, in another way, or it never left. */
export type SlotUse = 'answered' | 'timed_out' | 'other' | 'unsent';

/** One account's requests to one origin. */
interface Destination {
  inFlight: number;
  /** How many it may have in flight. */
  window: number;
}

export interface SlotOwner {
  accountId: string;
  /** The same for all lanes of one account to one origin. */
  destination: string;
}

/**
 * Who may have how many requests in flight in this process. A destination earns slots by answering and
 * loses them by timing out. An account may hold only half as many as are still free for sharing, so its
 * cap shrinks as others take theirs, and no number of lanes lets it crowd anyone out.
 */
export class Slots {
  private taken = 0;
  private readonly shared: number;
  private readonly accounts = new Map<string, number>();
  private readonly busy = new Map<string, Destination>();
  private readonly resting = new LRUCache<string, Destination>({ max: 10_000 });

  constructor(
    private readonly total: number,
    private readonly perDestination: number,
  ) {
    this.shared = total - Math.floor(total * RESERVED_SHARE);
  }

  get free(): number {
    return this.total - this.taken;
  }

  take({ accountId, destination: key }: SlotOwner): boolean {
    const held = this.accounts.get(accountId) ?? 0;
    if (this.free === 0 || (held > 0 && held * 2 >= this.shared - this.taken)) return false;
    let destination = this.busy.get(key);
    if (!destination) {
      destination = this.resting.get(key) ?? { inFlight: 0, window: Math.min(FIRST_WINDOW, this.perDestination) };
      this.busy.set(key, destination);
    }
    if (destination.inFlight >= destination.window) return false;
    destination.inFlight++;
    this.accounts.set(accountId, held + 1);
    this.taken++;
    return true;
  }

  give({ accountId, destination: key }: SlotOwner, use: SlotUse, count: number = 1): void {
    const destination = this.busy.get(key);
    if (!destination || count === 0) return;
    // Only a window that is in use grows, or a quiet destination would save up slots for the day that it hangs.
    if (use === 'answered' && destination.inFlight * 2 >= destination.window) {
      destination.window = Math.min(this.perDestination, destination.window + 1);
    }
    if (use === 'timed_out') destination.window = Math.max(1, destination.window >> 1);
    destination.inFlight -= count;
    if (destination.inFlight === 0) {
      this.busy.delete(key);
      this.resting.set(key, destination);
    }
    const held = (this.accounts.get(accountId) ?? 0) - count;
    if (held > 0) this.accounts.set(accountId, held);
    else this.accounts.delete(accountId);
    this.taken -= count;
  }

  /** Deals the free slots round the owners, one at a time. Gives how many each got, if any. */
  deal<Owner extends SlotOwner>(owners: Iterable<Owner>): Map<Owner, number> {
    const dealt = new Map<Owner, number>();
    for (let round = [...owners]; round.length > 0;) {
      round = round.filter((owner) => this.take(owner));
      for (const owner of round) dealt.set(owner, (dealt.get(owner) ?? 0) + 1);
    }
    return dealt;
  }
}

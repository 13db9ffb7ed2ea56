import { LRUCache } from 'lru-cache';
import { CommonPart } from './common-part.js';
import { AccountSlots, DestinationSlots, PARTS, type PartName, type Slot, type SlotOwner } from './destination.js';
import { Evidence, type SlotLimits, type SlotUse, type Standing } from './evidence.js';
import { PacedPart } from './paced-part.js';
import { ReservePart } from './reserve-part.js';
import { TUNING } from './tuning.js';

const { uncappedPerReview, reviewSpacingMs } = TUNING.common;

export interface SlotUsage {
  parts: Record<PartName, { size: number; held: number }>;
  /** Slots held, by the standing that their destinations have now. */
  requests: Record<Standing, number>;
  /** Destinations that have work waiting. */
  waiting: Record<Standing, number>;
}

/**
 * Who may have how many requests in flight in this process. A destination that has work and room in its window waits
 * in the lists of the three parts. Dealing looks only at the ends of those lists, so it costs no more when they are long.
 */
export class Slots<Owner extends SlotOwner = SlotOwner> {
  private readonly common: CommonPart;
  private readonly reserve: ReservePart;
  private readonly paced: PacedPart;
  private readonly accounts = new Map<string, AccountSlots>();
  /** Those with work waiting or slots held. */
  private readonly active = new Map<string, DestinationSlots<Owner>>();
  private readonly idle = new LRUCache<string, Evidence>({ max: TUNING.evidence.idleKept });
  private readonly holding = new Set<DestinationSlots>();
  private reviewedAt = -Infinity;

  /** `now` gives milliseconds, and never goes back. */
  constructor(
    private readonly limits: SlotLimits,
    private readonly now: () => number,
  ) {
    const setAside = Math.floor(limits.total * TUNING.setAsideShare);
    this.common = new CommonPart(limits.total - setAside, limits.total);
    this.paced = new PacedPart(Math.ceil(setAside * TUNING.paced.share), limits.timeoutMs);
    this.reserve = new ReservePart(setAside - this.paced.size);
  }

  /** The lane has work. `isNew` says that some has just come, and was not merely found again. */
  offer(owner: Owner, isNew: boolean): void {
    const destination = this.destinationOf(owner);
    if (!isNew && destination.lanes.has(owner)) return;
    destination.lanes.add(owner);
    this.enlist(destination, isNew, this.now());
  }

  withdraw(owner: Owner): void {
    const destination = this.active.get(owner.destination);
    if (!destination?.lanes.delete(owner) || destination.lanes.size > 0) return;
    destination.leaveLists();
    this.retireIfIdle(destination);
  }

  /** Deals the free slots, one at a time, to the lanes on offer. Those stay on offer. */
  deal(): Map<Owner, Slot[]> {
    const now = this.now();
    if (now - this.reviewedAt >= reviewSpacingMs) this.review(now);
    const dealt = new Map<Owner, Slot[]>();
    for (const part of PARTS) {
      for (let next = this[part].next(now); next; next = this[part].next(now)) {
        const owner = this.active.get(next.key)?.laneInTurn();
        if (!owner) continue;
        const slots = dealt.get(owner) ?? [];
        if (slots.push(this.take(next, part, now)) === 1) dealt.set(owner, slots);
        if (!next.wantsSlot(now)) next.leaveLists();
        else if (part === 'common') this.common.join(next, now);
        else this.reserve.join(next, now);
      }
    }
    return dealt;
  }

  /** A slot for a lane that is not on offer, if dealing would give it one now and nobody who waits would lose by it. */
  takeAtOnce(owner: Owner): Slot | null {
    const now = this.now();
    if (now - this.reviewedAt >= reviewSpacingMs) this.review(now);
    const destination = this.destinationOf(owner);
    if (destination.lanes.size === 0 && destination.inFlight < destination.evidence.window(now)) {
      if (this.common.admitsAtOnce(destination, now)) return this.take(destination, 'common', now);
      if (this.reserve.admitsAtOnce(destination, now)) return this.take(destination, 'reserve', now);
    }
    this.retireIfIdle(destination);
    return null;
  }

  /** The slot's request is leaving. */
  start(slot: Slot): void {
    slot.startedAt = this.now();
    slot.destination.evidence.started(slot.startedAt);
  }

  release(slot: Slot, use: SlotUse): void {
    const now = this.now();
    const { destination } = slot;
    destination.evidence.ended(use, now - slot.startedAt, destination.inFlight, now);
    this.count(slot, -1);
    if (destination.inFlight === 0) this.holding.delete(destination);
    if (slot.part === 'paced') this.paced.ended(use);
    // An account that holds no common slot is not capped, so all its destinations try again.
    const { account } = destination;
    if (slot.part === 'common' || account.held.common === 0) {
      this.common.uncap(account, account.held.common === 0 ? Infinity : 1, now);
    }
    this.enlist(destination, false, now);
    this.retireIfIdle(destination);
  }

  standingOf({ destination: key }: Owner): Standing {
    return (this.active.get(key)?.evidence ?? this.idle.peek(key))?.standing(this.now()) ?? 'unknown';
  }

  /** Walks all destinations that have work: for metrics, not for dealing. */
  usage(): SlotUsage {
    const now = this.now();
    const requests = { answering: 0, unknown: 0, hanging: 0 };
    const waiting = { ...requests };
    for (const { evidence, inFlight, lanes } of this.active.values()) {
      requests[evidence.standing(now)] += inFlight;
      if (lanes.size > 0) waiting[evidence.standing(now)]++;
    }
    const { common, reserve, paced } = this;
    const parts = {
      common: { size: common.size, held: common.size - common.free },
      reserve: { size: reserve.size, held: reserve.held },
      paced: { size: paced.size, held: paced.held },
    };
    return { parts, requests, waiting };
  }

  private enlist(destination: DestinationSlots, hasNewWork: boolean, now: number): void {
    if (!destination.wantsSlot(now)) return;
    this.common.join(destination, now);
    this.reserve.join(destination, now);
    this.paced.join(destination, hasNewWork, now);
  }

  private take(destination: DestinationSlots, part: PartName, now: number): Slot {
    const slot = { destination, part, standing: destination.evidence.standing(now), startedAt: now };
    if (destination.inFlight === 0) {
      this.holding.add(destination);
      destination.pacedLink.leave();
    }
    this.count(slot, 1);
    return slot;
  }

  private count({ destination, part, standing }: Slot, change: 1 | -1): void {
    destination.inFlight += change;
    destination.account.held[part] += change;
    if (part === 'common') this.common.held[standing] += change;
    else this[part].held += change;
  }

  /** Notices what time and other accounts have changed: requests that became overdue, and caps that rose. */
  private review(now: number): void {
    this.reviewedAt = now;
    this.common.hangingRequests = 0;
    for (const { evidence, inFlight, account } of this.holding) {
      if (evidence.standing(now) === 'hanging') this.common.hangingRequests += inFlight;
      this.common.uncapIntoRoom(account, uncappedPerReview, now);
    }
  }

  private destinationOf(owner: Owner): DestinationSlots<Owner> {
    const destination = this.active.get(owner.destination) ?? this.activate(owner);
    destination.hasEndpoint ||= !owner.isPerRequest;
    return destination;
  }

  private activate({ accountId, destination: key }: Owner): DestinationSlots<Owner> {
    let account = this.accounts.get(accountId);
    if (!account) this.accounts.set(accountId, (account = new AccountSlots(accountId)));
    account.activeDestinations++;
    const destination = new DestinationSlots<Owner>(key, this.idle.get(key) ?? new Evidence(this.limits), account);
    this.active.set(key, destination);
    return destination;
  }

  private retireIfIdle({ key, inFlight, lanes, evidence, account }: DestinationSlots): void {
    if (inFlight > 0 || lanes.size > 0) return;
    this.active.delete(key);
    this.idle.set(key, evidence);
    if (--account.activeDestinations === 0) this.accounts.delete(account.id);
  }
}

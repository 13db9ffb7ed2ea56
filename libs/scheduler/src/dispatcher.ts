import { setTimeout as sleep } from 'node:timers/promises';
import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { ClaimAttempts, Handovers, LanesReady, type LaneKey, type ReservedSlot, type SlotPurpose } from '#deliveries';
import { Clock, LinkedList, Tasks, type Task } from '#platform';
import { Attempts, type Claimed } from './attempts.js';
import type { Lane } from './lane.js';
import { OrderedLanes } from './ordered-lanes.js';
import { PausedLanes } from './paused-lanes.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';
import type { Slot } from './slots/destination.js';
import { LaneSlots } from './slots/lane-slots.js';

const FLUSH_PATIENCE_MS = 10_000;

/** Fills free slots with due deliveries, going round the lanes. One claim is under way at a time. */
@EventsHandler(LanesReady)
export class Dispatcher implements IEventHandler<LanesReady> {
  private readonly claiming: Task;
  private readonly preparing: Task[];
  /** The lanes of the claim that is under way, by id. */
  private beingClaimed = new Map<string, Lane>();
  /** Deliveries' ids. */
  private readonly inFlight = new LinkedList<string>();
  /** Something has changed since the last claim began. */
  private woken = false;
  /** Slots kept for deliveries whose transaction has not ended. */
  private reserved = 0;

  constructor(
    private readonly lanes: ReadyLanes,
    private readonly slots: LaneSlots,
    paused: PausedLanes,
    ordered: OrderedLanes,
    private readonly attempts: Attempts,
    private readonly results: Results,
    private readonly commandBus: CommandBus,
    private readonly clock: Clock,
    tasks: Tasks,
    handovers: Handovers,
  ) {
    handovers.acceptThrough((lane, purpose) => this.reserve(lane, purpose));
    // These run beside the claims, which therefore never wait for the routes of other lanes, a paused backlog or a line.
    const beside = (name: string, when: () => boolean, work: () => Promise<void>): Task =>
      tasks.add({
        name,
        when,
        step: () =>
          work()
            .then(() => this.wake())
            .then(() => true),
      });
    this.preparing = [
      beside(
        'routes',
        () => lanes.hasUnrouted,
        () => lanes.loadSomeRoutes(),
      ),
      beside(
        'parking paused deliveries',
        () => !paused.toPark.isEmpty,
        () => lanes.parkSome(),
      ),
      beside(
        'moving ordered lines',
        () => !ordered.toTend.isEmpty,
        () => lanes.tendSomeLines(),
      ),
    ];
    this.claiming = tasks.add({
      name: 'claim',
      when: () => this.woken && !results.isBackedUp,
      step: () => this.dealAndClaim(),
    });
  }

  handle({ lanes }: LanesReady): void {
    for (const [lane, accountId] of lanes) this.lanes.add({ lane, accountId }, true);
    this.wake();
  }

  wake(): void {
    for (const task of this.preparing) task.wake();
    if (this.lanes.isEmpty) return;
    this.woken = true;
    this.claiming.wake();
  }

  /**
   * A slot for a delivery that can then be leased as it is recorded, or as the one before it in line ends. There is one
   * only if the lane's route is cached and has no rate limit or pause, no work is known to wait in the lane, and dealing
   * would give it a slot now.
   */
  private reserve(key: LaneKey, purpose: SlotPurpose): ReservedSlot | null {
    if (this.claiming.isStopped || this.results.isBackedUp || this.beingClaimed.has(key.lane)) return null;
    const lane = this.lanes.withoutWork(key);
    if (lane?.route.ordered !== (purpose === 'next in line')) return null;
    const slot = lane.route.rateLimit === null && !lane.route.paused ? this.slots.takeAtOnce(lane) : null;
    if (!slot) return null;
    this.reserved++;
    return {
      route: lane.route,
      start: (row, claim, claimedAt) => {
        this.reserved--;
        this.start({ row, lane, claim, claimedAt, sendAt: undefined }, slot);
      },
      release: ({ routeMayBeStale }) => {
        this.reserved--;
        this.slots.release(slot, 'unsent');
        if (routeMayBeStale) this.lanes.forget(key);
        this.wake();
      },
    };
  }

  /** Makes the attempt of a leased delivery, and frees its slot when that ends. */
  private start(claimed: Claimed, slot: Slot): void {
    this.slots.start(slot);
    const inFlight = this.inFlight.add(claimed.row.deliveryId);
    void this.attempts.make(claimed).then((use) => {
      inFlight.leave();
      this.slots.release(slot, use === 'deferred' ? 'unsent' : use);
      if (use === 'unsent') this.lanes.forget(claimed.lane.route);
      this.wake();
    });
  }

  deliveriesInFlight(): string[] {
    return this.inFlight.toArray();
  }

  /** Claims nothing more, lets the attempts in flight end, and saves their results. */
  async stop(): Promise<void> {
    await Promise.all([this.claiming, ...this.preparing].map((task) => task.stop()));
    while (this.reserved + this.inFlight.size > 0) await sleep(10);
    await this.results.flush(FLUSH_PATIENCE_MS);
    await this.attempts.close();
  }

  private async dealAndClaim(): Promise<true> {
    // Requests that end in this turn of the event loop free their slots for the same claim.
    await new Promise(setImmediate);
    this.woken = false;
    const dealt = this.claiming.isStopped ? null : this.slots.deal();
    if (dealt?.size) await this.claim(dealt);
    return true;
  }

  private async claim(unused: Map<Lane, Slot[]>): Promise<void> {
    const wanted = [...unused].map(([{ route }, slots]) => ({ route, count: slots.length }));
    this.beingClaimed = new Map([...unused.keys()].map((lane) => [lane.route.lane, lane]));
    for (const { route } of wanted) this.lanes.remove(route);
    try {
      const claimedAt = this.clock.now();
      const { claim, rows, sendAt } = await this.commandBus.execute(new ClaimAttempts(wanted));
      for (const row of rows) {
        const lane = this.beingClaimed.get(row.lane);
        const slot = lane && unused.get(lane)?.shift();
        if (lane && slot) this.start({ row, lane, claim, claimedAt, sendAt: sendAt.get(row) }, slot);
      }
    } finally {
      this.beingClaimed.clear();
      for (const [lane, slots] of unused) {
        for (const slot of slots) this.slots.release(slot, 'unsent');
        if (slots.length === 0) {
          // A lane that filled its slots may have more.
          this.lanes.add(lane.route);
        } else {
          // Those that came back may serve a lane that got none.
          this.woken = true;
          // The claim may have passed this one over for a stale route, which only a look shows.
          this.lanes.oweLook();
        }
      }
    }
  }
}

import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { LanesReady } from '#deliveries';
import { Clock, Log, Routine, Settings } from '#platform';
import { Attempts, type Claimed } from './attempts.js';
import { ClaimAttempts } from './claim-attempts.js';
import type { Lane } from './lane.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';
import { Slots } from './slots.js';

const FLUSH_PATIENCE_MS = 10_000;

/** Fills free slots with due deliveries, going round the lanes. One claim is under way at a time. */
@EventsHandler(LanesReady)
export class Dispatcher implements IEventHandler<LanesReady> {
  private readonly slots: Slots;
  private readonly claiming: Routine;
  private readonly inFlight = new Map<Promise<void>, string>();
  /** Something has changed since the last claim began. */
  private woken = false;

  constructor(
    private readonly lanes: ReadyLanes,
    private readonly attempts: Attempts,
    private readonly results: Results,
    private readonly commandBus: CommandBus,
    private readonly clock: Clock,
    log: Log,
    settings: Settings,
  ) {
    this.slots = new Slots(settings.dispatchConcurrency, settings.destinationConcurrency);
    this.claiming = new Routine('claim', log, () => this.claimWhileWoken());
  }

  handle({ lanes }: LanesReady): void {
    for (const [lane, accountId] of lanes) this.lanes.add({ lane, accountId });
    this.wake();
  }

  wake(): void {
    if (this.lanes.isEmpty) return;
    this.woken = true;
    this.claiming.tick();
  }

  deliveriesInFlight(): Iterable<string> {
    return this.inFlight.values();
  }

  /** Claims nothing more, lets the attempts in flight end, and saves their results. */
  async drain(): Promise<void> {
    await this.claiming.stop();
    await Promise.all(this.inFlight.keys());
    await this.results.flush(FLUSH_PATIENCE_MS);
    await this.attempts.close();
  }

  private async claimWhileWoken(): Promise<void> {
    while (this.woken && !this.results.isBackedUp) {
      // Requests that end in this turn of the event loop free their slots for the same claim.
      await new Promise(setImmediate);
      this.woken = false;
      const ready = await this.lanes.inTurn();
      if (this.claiming.stopped) return;
      const dealt = this.slots.deal(ready);
      if (dealt.size > 0) await this.claim(dealt);
    }
  }

  private async claim(unused: Map<Lane, number>): Promise<void> {
    const wanted = [...unused].map(([{ route }, count]) => ({ route, count }));
    const byId = new Map([...unused.keys()].map((lane) => [lane.route.lane, lane]));
    for (const { route } of wanted) this.lanes.remove(route);
    try {
      const claimedAt = this.clock.now();
      const { token, rows, sendAt } = await this.commandBus.execute(new ClaimAttempts(wanted));
      for (const row of rows) {
        const lane = byId.get(row.lane);
        if (!lane) continue;
        unused.set(lane, (unused.get(lane) ?? 0) - 1);
        this.start({ row, lane, token, claimedAt, sendAt: sendAt.get(row) });
      }
    } finally {
      for (const [lane, count] of unused) {
        this.slots.give(lane, 'unsent', count);
        // A lane that filled its slots may have more; slots that came back may serve a lane that got none.
        if (count === 0) this.lanes.add(lane.route);
        else this.woken = true;
      }
    }
  }

  private start(claimed: Claimed): void {
    const ended = this.attempts.make(claimed).then((use) => {
      this.inFlight.delete(ended);
      this.slots.give(claimed.lane, use);
      if (use === 'unsent') this.lanes.forget(claimed.lane.route);
      this.wake();
    });
    this.inFlight.set(ended, claimed.row.deliveryId);
  }
}

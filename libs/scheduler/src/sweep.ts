import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { DrainEndpoints, findExpiredLeases, promoteDue, surveyQueue } from '#deliveries';
import { Database, Log, Routine } from '#platform';
import { Dispatcher } from './dispatcher.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';

const TICK_MS = 100;
/** After this long without work, only every third tick asks the database. */
const IDLE_AFTER_MS = 5000;
const DRAIN_SPACING_MS = 500;
const ROWS_PER_SWEEP = 2000;
/** After an outage, holders of expired leases get this long to save the results that they kept. */
const OUTAGE_GRACE_MS = 3000;

/** Everything that time, rather than a command, sets off. Any number of processes may sweep at once. */
@Injectable()
export class Sweep implements OnApplicationBootstrap {
  private readonly sweeping: Routine;
  private readonly draining: Routine;
  private ticks = 0;
  private lastWorkAt = 0;
  private lastDrainAt = -Infinity;
  private lastFailureAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly commandBus: CommandBus,
    private readonly dispatcher: Dispatcher,
    private readonly lanes: ReadyLanes,
    private readonly results: Results,
    log: Log,
  ) {
    this.sweeping = new Routine('sweep', log, () =>
      this.sweep().catch((error: unknown) => {
        this.lastFailureAt = performance.now();
        throw error;
      }),
    );
    this.draining = new Routine('drain', log, () => this.drainEndpoints());
  }

  onApplicationBootstrap(): void {
    this.sweeping.tick();
  }

  @Interval(TICK_MS)
  tick(): void {
    if (++this.ticks % 3 === 0 || performance.now() - this.lastWorkAt < IDLE_AFTER_MS) this.sweeping.tick();
  }

  async stop(): Promise<void> {
    await Promise.all([this.sweeping.stop(), this.draining.stop()]);
  }

  private async sweep(): Promise<void> {
    const survey = await surveyQueue(this.database);
    if (!survey) return;
    const now = performance.now();
    if (survey.draining && now - this.lastDrainAt > DRAIN_SPACING_MS) this.draining.tick();
    if (survey.leasesExpired && now - this.lastFailureAt > OUTAGE_GRACE_MS) await this.abandonExpired();
    if (survey.retriesDue) await promoteDue(this.database, ROWS_PER_SWEEP);
    if (survey.ready || survey.retriesDue) {
      this.lastWorkAt = now;
      await this.lanes.look();
      this.dispatcher.wake();
    }
  }

  private async abandonExpired(): Promise<void> {
    const expired = await findExpiredLeases(this.database, ROWS_PER_SWEEP);
    const ours = new Set([...this.dispatcher.deliveriesInFlight(), ...this.results.pendingDeliveries()]);
    for (const lease of expired) if (!ours.has(lease.deliveryId)) this.results.add({ lease, result: null });
  }

  private async drainEndpoints(): Promise<void> {
    while (!this.draining.stopped && (await this.commandBus.execute(new DrainEndpoints())));
    this.lastDrainAt = performance.now();
  }
}

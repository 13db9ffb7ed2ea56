import type { OnApplicationBootstrap } from '@nestjs/common';
import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { CancelBacklogs, findExpiredLeases, promoteDue, surveyQueue } from '#deliveries';
import { DatabaseWentBack } from '#event-store';
import { Database, Log, Routine } from '#platform';
import { Dispatcher } from './dispatcher.js';
import { Lines } from './lines.js';
import { Pauses } from './pauses.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';
import { SurveyStarts } from './survey-start.js';

const TICK_MS = 100;
/** After this long without work, only every third tick asks the database. */
const IDLE_AFTER_MS = 5000;
const CANCEL_SPACING_MS = 500;
const ROWS_PER_SWEEP = 2000;
const CLAIMS_PER_SWEEP = 500;
/** After an outage, holders of expired leases get this long to save the results that they kept. */
const OUTAGE_GRACE_MS = 3000;

/** Everything that time, rather than a command, sets off. Any number of processes may sweep at once. */
@EventsHandler(DatabaseWentBack)
export class Sweep implements OnApplicationBootstrap, IEventHandler<DatabaseWentBack> {
  private readonly sweeping: Routine;
  private readonly cancelling: Routine;
  private readonly resuming: Routine;
  private readonly lookingAtLines: Routine;
  private readonly starts = new SurveyStarts();
  private ticks = 0;
  private lastWorkAt = 0;
  private lastCancelAt = -Infinity;
  private lastFailureAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly commandBus: CommandBus,
    private readonly dispatcher: Dispatcher,
    private readonly lanes: ReadyLanes,
    private readonly pauses: Pauses,
    private readonly lines: Lines,
    private readonly results: Results,
    log: Log,
  ) {
    this.sweeping = new Routine('sweep', log, () =>
      this.sweep().catch((error: unknown) => {
        this.lastFailureAt = performance.now();
        this.starts.reset();
        throw error;
      }),
    );
    this.cancelling = new Routine('cancelling backlogs', log, () => this.cancelBacklogs());
    this.resuming = new Routine('resuming paused deliveries', log, () => this.unparkResumed());
    this.lookingAtLines = new Routine('looking for untended lines', log, () => this.lookAtLines());
  }

  onApplicationBootstrap(): void {
    this.sweeping.tick();
  }

  /** Work that this process saw done may be due again, from before the point where it now begins to look. */
  handle(): void {
    this.starts.reset();
  }

  @Interval(TICK_MS)
  tick(): void {
    if (++this.ticks % 3 === 0 || performance.now() - this.lastWorkAt < IDLE_AFTER_MS) this.sweeping.tick();
    if (this.pauses.shouldLookForResumed) this.resuming.tick();
  }

  async stop(): Promise<void> {
    await Promise.all([this.sweeping.stop(), this.cancelling.stop(), this.resuming.stop(), this.lookingAtLines.stop()]);
  }

  private async sweep(): Promise<void> {
    const began = performance.now();
    const survey = await surveyQueue(this.database, this.starts.next(began));
    if (!survey) return;
    const now = performance.now();
    this.starts.note(survey, now, now - began);
    const { ready, retries, leases } = survey.oldest;
    if (survey.backlogsToCancel && now - this.lastCancelAt > CANCEL_SPACING_MS) this.cancelling.tick();
    if (survey.anyLine && this.lines.shouldLookForUntended) this.lookingAtLines.tick();
    if (leases && now - this.lastFailureAt > OUTAGE_GRACE_MS) await this.abandonExpired(leases);
    if (retries) await promoteDue(this.database, retries, ROWS_PER_SWEEP);
    if (ready || retries) {
      this.lastWorkAt = now;
      await this.lanes.look();
      this.dispatcher.wake();
    }
  }

  private async abandonExpired(since: Date): Promise<void> {
    const expired = await findExpiredLeases(this.database, since, CLAIMS_PER_SWEEP);
    const ours = new Set([...this.dispatcher.deliveriesInFlight(), ...this.results.pendingDeliveries()]);
    for (const lease of expired) if (!ours.has(lease.deliveryId)) this.results.add({ lease, result: null });
  }

  private async unparkResumed(): Promise<void> {
    while (!this.resuming.stopped) {
      const resumed = await this.pauses.unparkSome();
      if (resumed.length === 0) return;
      for (const lane of resumed) this.lanes.add(lane);
      this.dispatcher.wake();
    }
  }

  private async lookAtLines(): Promise<void> {
    await this.lines.lookForUntended();
    if (this.lines.hasLanesToTend) this.dispatcher.wake();
  }

  private async cancelBacklogs(): Promise<void> {
    while (!this.cancelling.stopped && (await this.commandBus.execute(new CancelBacklogs())));
    this.lastCancelAt = performance.now();
  }
}

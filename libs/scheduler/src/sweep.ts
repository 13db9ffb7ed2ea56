import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { CancelBacklogs, findExpiredLeases, promoteDue, surveyQueue } from '#deliveries';
import { DatabaseWentBack } from '#event-store';
import { Database, Tasks, type StepResult, type Task } from '#platform';
import { Dispatcher } from './dispatcher.js';
import { OrderedLanes } from './ordered-lanes.js';
import { PausedLanes } from './paused-lanes.js';
import { ReadyLanes } from './ready-lanes.js';
import { Results } from './results.js';
import { SurveyStarts } from './survey-start.js';

const TICK_MS = 100;
/** After this long without work, it rests between surveys. */
const IDLE_AFTER_MS = 5000;
const IDLE_REST_MS = 220;
const LINES_SPACING_MS = 300;
const CANCEL_SPACING_MS = 500;
const ROWS_PER_SWEEP = 2000;
const CLAIMS_PER_SWEEP = 500;
/** After an outage, holders of expired leases get this long to save the results that they kept. */
const OUTAGE_GRACE_MS = 3000;

/** Everything that time, rather than a command, sets off. Any number of processes may sweep at once. */
@EventsHandler(DatabaseWentBack)
export class Sweep implements IEventHandler<DatabaseWentBack> {
  private readonly sweeping: Task;
  private readonly cancelling: Task;
  private readonly resuming: Task;
  private readonly lookingAtLines: Task;
  private readonly starts = new SurveyStarts();
  private lastWorkAt = 0;
  private lastFailureAt = -Infinity;

  constructor(
    private readonly database: Database,
    commandBus: CommandBus,
    private readonly dispatcher: Dispatcher,
    private readonly lanes: ReadyLanes,
    private readonly paused: PausedLanes,
    private readonly ordered: OrderedLanes,
    private readonly results: Results,
    tasks: Tasks,
  ) {
    this.sweeping = tasks.add({
      name: 'sweep',
      every: TICK_MS,
      runsAtStart: true,
      step: () =>
        this.sweep().catch((error: unknown) => {
          this.lastFailureAt = performance.now();
          this.starts.reset();
          throw error;
        }),
    });
    this.resuming = tasks.add({
      name: 'resuming paused deliveries',
      every: TICK_MS,
      when: () => paused.shouldLookForResumed,
      step: (stop) => this.unparkResumed(stop),
    });
    this.cancelling = tasks.add({
      name: 'cancelling backlogs',
      step: async () => (await commandBus.execute(new CancelBacklogs())) || { restMs: CANCEL_SPACING_MS },
    });
    this.lookingAtLines = tasks.add({
      name: 'looking for untended lines',
      timeShare: 0.05,
      step: () => this.lookAtLines(),
    });
  }

  /** Work that this process saw done may be due again, from before the point where it now begins to look. */
  handle(): void {
    this.starts.reset();
  }

  async stop(): Promise<void> {
    await Promise.all([this.sweeping.stop(), this.cancelling.stop(), this.resuming.stop(), this.lookingAtLines.stop()]);
  }

  private async sweep(): Promise<StepResult> {
    const began = performance.now();
    const survey = await surveyQueue(this.database, this.starts.next(began));
    if (!survey) return;
    const now = performance.now();
    this.starts.note(survey, now, now - began);
    const { ready, retries, leases } = survey.oldest;
    if (survey.backlogsToCancel) this.cancelling.wake();
    if (survey.anyLine) this.lookingAtLines.wake();
    if (leases && now - this.lastFailureAt > OUTAGE_GRACE_MS) await this.abandonExpired(leases);
    if (retries) await promoteDue(this.database, retries, ROWS_PER_SWEEP);
    if (ready || retries || this.lanes.isLookOwed) {
      this.lastWorkAt = now;
      await this.lanes.look();
      this.dispatcher.wake();
    }
    return { restMs: now - this.lastWorkAt < IDLE_AFTER_MS ? 0 : IDLE_REST_MS };
  }

  private async abandonExpired(since: Date): Promise<void> {
    const expired = await findExpiredLeases(this.database, since, CLAIMS_PER_SWEEP);
    const ours = new Set([...this.dispatcher.deliveriesInFlight(), ...this.results.pendingDeliveries()]);
    for (const lease of expired) if (!ours.has(lease.deliveryId)) this.results.add({ lease, result: null });
  }

  private async unparkResumed(stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      const resumed = await this.paused.unparkSome();
      if (resumed.length === 0) return;
      for (const lane of resumed) this.lanes.add(lane);
      this.dispatcher.wake();
    }
  }

  private async lookAtLines(): Promise<StepResult> {
    await this.ordered.lookForUntended();
    if (!this.ordered.toTend.isEmpty) this.dispatcher.wake();
    return { restMs: LINES_SPACING_MS };
  }
}

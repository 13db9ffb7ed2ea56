import { errorMessage, UnavailableError } from '../errors.js';
import type { Log } from '../log.js';
import type { Lease } from './lease.js';
import { pauseAfter, rest } from './retry.js';
import { restAfter } from './time-share.js';

/** True if there is more to do now. Otherwise the run ends, and may ask that the next one waits. */
export type StepResult = boolean | { restMs: number } | void;

/** Background work. A run takes steps until one says that there is no more to do. */
export interface TaskDeclaration {
  /** For the log and the metric. */
  name: string;
  /** Milliseconds between tries to start a run. Without it, only `wake` starts one. */
  every?: number;
  /** Asked before each step, so it must be cheap. While it is false, there is nothing to do. */
  when?: () => boolean;
  /** Its first run does not wait for `every`. */
  runsAtStart?: boolean;
  /** It takes one last step as the process stops. */
  runsAtStop?: boolean;
  /** One process at a time runs it. This spares double work and guards nothing, since a process can outlast its lease. */
  exclusive?: boolean;
  /** The most of the time that it works, from 0 to 1. It rests between steps for the remainder. */
  timeShare?: number;
  /** `stop` is aborted when the process stops. */
  step: (stop: AbortSignal) => Promise<StepResult>;
}

/** Runs never overlap and never throw, and they back off while they fail. */
export class Task {
  private readonly stopping = new AbortController();
  private running: Promise<void> | null = null;
  private failures = 0;
  private notBefore = 0;
  /** Its last run failed for another reason than an outage, which is the database's to report. */
  isFailing = false;

  constructor(
    readonly declaration: TaskDeclaration,
    private readonly log: Log,
    private readonly lease: Lease | null = null,
  ) {}

  get isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  /** Starts a run, unless one is under way or the task rests. */
  wake(): void {
    if (!this.running && this.hasWork() && performance.now() >= this.notBefore) void this.run();
  }

  /** Runs now, resting or not, and resolves when that run has ended. This is also how a test steps it. */
  run(): Promise<void> {
    return (this.running ??= this.runSafely().finally(() => (this.running = null)));
  }

  async stop(): Promise<void> {
    const wasStopped = this.isStopped;
    this.stopping.abort();
    await this.running;
    if (wasStopped) return;
    if (this.declaration.runsAtStop && this.declaration.when?.() !== false) await this.run();
    await this.lease?.release();
  }

  private hasWork(): boolean {
    return !this.isStopped && this.declaration.when?.() !== false;
  }

  private async runSafely(): Promise<void> {
    const task = this.declaration.name;
    try {
      if (!this.lease || (await this.lease.take())) await this.takeSteps();
      if (this.failures > 0) this.log.info({ task }, 'background work goes on');
      this.failures = 0;
      this.isFailing = false;
    } catch (error) {
      if (this.isStopped && error instanceof Error && error.name === 'AbortError') return;
      this.notBefore = performance.now() + pauseAfter(++this.failures);
      this.isFailing = !(error instanceof UnavailableError);
      if (this.isFailing) this.log.error({ task, err: error }, 'background work failed');
      else if (this.failures === 1) this.log.warn({ task, cause: errorMessage(error) }, 'background work waits');
    }
  }

  private async takeSteps(): Promise<void> {
    const { timeShare = 1 } = this.declaration;
    do {
      const began = performance.now();
      const result = await this.declaration.step(this.stopping.signal);
      const restMs = restAfter(performance.now() - began, timeShare);
      if (result !== true) {
        this.notBefore = performance.now() + Math.max(restMs, result ? result.restMs : 0);
        return;
      }
      if (restMs > 0) await rest(restMs, this.stopping.signal);
    } while (this.hasWork());
  }
}

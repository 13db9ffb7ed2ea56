import { errorMessage, UnavailableError } from './errors.js';
import type { Log } from './log.js';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

/** How long to leave a failing dependency alone after that many failures in a row. */
export function pauseAfter(failures: number): number {
  return Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (failures - 1));
}

/** Background work behind a timer: runs never overlap and never throw, and they back off while they fail. */
export class Routine {
  private running: Promise<void> | null = null;
  private stopRequested = false;
  private failures = 0;
  private notBefore = 0;

  constructor(
    private readonly name: string,
    private readonly log: Log,
    private readonly work: () => Promise<void>,
  ) {}

  /** Work that loops should end when this turns true. */
  get stopped(): boolean {
    return this.stopRequested;
  }

  /** Starts a run, unless one is under way. */
  tick(): void {
    if (this.running || this.stopRequested || performance.now() < this.notBefore) return;
    this.running = this.run().finally(() => (this.running = null));
  }

  async stop(): Promise<void> {
    this.stopRequested = true;
    await this.running;
  }

  private async run(): Promise<void> {
    try {
      await this.work();
      if (this.failures > 0) this.log.info({ routine: this.name }, 'background work goes on');
      this.failures = 0;
    } catch (error) {
      this.notBefore = performance.now() + pauseAfter(++this.failures);
      if (!(error instanceof UnavailableError)) {
        this.log.error({ routine: this.name, err: error }, 'background work failed');
      } else if (this.failures === 1) {
        this.log.warn({ routine: this.name, cause: errorMessage(error) }, 'background work waits');
      }
    }
  }
}

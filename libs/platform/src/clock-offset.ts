/** A reading further than this from what we expected is a step of the database's clock, not drift. */
const STEP_MS = 1000;

/** The database's time, read between two moments of this process's monotonic clock. All in milliseconds. */
export interface ClockReading {
  sentAt: number;
  databaseTime: number;
  answeredAt: number;
}

/** What to add to the monotonic clock to get the database's time. */
export class ClockOffset {
  /** By the host's clock until the first reading. */
  ms = performance.timeOrigin;
  private hasReading = false;
  private unconfirmedMs = NaN;

  /**
   * Moves only as far as the reading proves the offset wrong. It follows a step only when the next reading shows the
   * same step, so a clock that jumps and comes back has no effect.
   */
  correct({ sentAt, databaseTime, answeredAt }: ClockReading): void {
    const [least, most] = [databaseTime - answeredAt, databaseTime - sentAt];
    const nearestTo = (ms: number): number => Math.min(Math.max(ms, least), most);
    const believed = [this.ms, this.unconfirmedMs].find((ms) => Math.abs(nearestTo(ms) - ms) < STEP_MS);
    if (believed !== undefined) this.ms = nearestTo(believed);
    else if (!this.hasReading) this.ms = least;
    this.hasReading = true;
    this.unconfirmedMs = believed === undefined ? least : NaN;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

/** Runs the steps of long work, ends it when it is stopped, and leaves the machine to others in between. */
export class Pace {
  constructor(
    readonly stop: AbortSignal,
    /** How long to rest after a step, as a multiple of the time that it took. */
    private readonly restRatio: number,
  ) {}

  async step<T>(work: () => Promise<T>): Promise<T> {
    this.stop.throwIfAborted();
    const start = performance.now();
    const result = await work();
    if (this.restRatio > 0) await sleep((performance.now() - start) * this.restRatio, undefined, { signal: this.stop });
    return result;
  }
}

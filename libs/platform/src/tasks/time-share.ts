import { setTimeout as sleep } from 'node:timers/promises';

/** How long to rest after work that took this long, to have worked for that share of the time. */
export function restAfter(workedMs: number, share: number): number {
  return workedMs * (1 / share - 1);
}

/** Runs the parts of one long step, ends it when it is stopped, and leaves the machine to others in between. */
export class TimeShare {
  constructor(
    readonly stop: AbortSignal,
    private readonly share: number,
  ) {}

  async spend<T>(work: () => Promise<T>): Promise<T> {
    this.stop.throwIfAborted();
    const began = performance.now();
    const result = await work();
    if (this.share < 1) await sleep(restAfter(performance.now() - began, this.share), undefined, { signal: this.stop });
    return result;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Asks whether something of ours works, on behalf of every request that wants to know at the time. Checks start at least
 * `spacingMs` apart, so a flood of failures does not become a flood of checks.
 */
export class SharedCheck {
  #asking: Promise<boolean> | null = null;
  #startedAt = -Infinity;

  constructor(
    private readonly check: () => Promise<boolean>,
    private readonly spacingMs: number,
  ) {}

  passes(): Promise<boolean> {
    return (this.#asking ??= this.#ask().finally(() => (this.#asking = null)));
  }

  async #ask(): Promise<boolean> {
    const waitMs = this.#startedAt + this.spacingMs - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    this.#startedAt = performance.now();
    return this.check();
  }
}

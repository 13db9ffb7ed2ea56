import { setTimeout as sleep } from 'node:timers/promises';

type Falsy = false | 0 | '' | null | undefined;

export interface WaitOptions {
  /** What is awaited, for the error message. Default: the source text of the check. */
  what?: string;
  timeoutMs?: number;
}

/**
 * Polls until `check` returns something truthy, and returns that. A check that throws counts as "not yet", and the last
 * error becomes the cause of the timeout.
 */
export async function waitFor<T>(check: () => T | Falsy | Promise<T | Falsy>, options: WaitOptions = {}): Promise<T> {
  const { what = check.toString(), timeoutMs = 60_000 } = options;
  const deadline = Date.now() + timeoutMs;
  let cause: unknown;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 200)) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain for: ${what}`, { cause });
    await sleep(pause);
  }
}

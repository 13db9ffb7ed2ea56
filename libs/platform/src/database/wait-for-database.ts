import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, SettingError, UnavailableError } from '../errors.js';
import type { Log } from '../log.js';

const PAUSE_MS = 1000;
const REPEAT_LOG_MS = 10_000;

export interface WaitOptions {
  /** How long to keep trying. `Infinity` never gives up. */
  patienceMs: number;
  /** Called after each attempt that failed. */
  onWait?: () => Promise<void>;
}

/** Runs `attempt` again for as long as it throws an UnavailableError, and logs the cause meanwhile. */
export async function waitForDatabase<T>(
  attempt: () => Promise<T>,
  log: Log,
  { patienceMs, onWait }: WaitOptions,
): Promise<T> {
  const giveUpAt = performance.now() + patienceMs;
  let loggedAt = -Infinity;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      const cause = errorMessage(error.cause ?? error);
      if (performance.now() >= giveUpAt) {
        throw new SettingError(`DATABASE_URL must lead to a working Postgres: ${cause}`, { cause: error });
      }
      await onWait?.();
      if (performance.now() - loggedAt > REPEAT_LOG_MS) {
        log.warn({ cause }, 'waiting for the database at DATABASE_URL');
        loggedAt = performance.now();
      }
      await sleep(PAUSE_MS);
    }
  }
}

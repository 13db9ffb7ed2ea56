import { errorMessage, SettingError, UnavailableError } from '../errors.js';
import type { Log } from '../log.js';
import { RepeatFilter } from '../repeat-filter.js';
import { retry } from '../tasks/retry.js';

const LONGEST_PAUSE_MS = 1000;

export interface WaitOptions {
  /** How long to keep trying. `Infinity` never gives up. */
  patienceMs: number;
  /** Called after each attempt that failed. */
  onWait?: () => Promise<void>;
}

/** Runs `attempt` again for as long as it throws an UnavailableError, and logs the cause meanwhile. */
export function waitForDatabase<T>(
  attempt: () => Promise<T>,
  log: Log,
  { patienceMs, onWait }: WaitOptions,
): Promise<T> {
  const giveUpAt = performance.now() + patienceMs;
  const repeats = new RepeatFilter();
  return retry(attempt, {
    longestPauseMs: LONGEST_PAUSE_MS,
    onFailure: async (error) => {
      if (!(error instanceof UnavailableError)) throw error;
      const cause = errorMessage(error.cause ?? error);
      if (performance.now() >= giveUpAt) {
        throw new SettingError(`DATABASE_URL must lead to a working Postgres: ${cause}`, { cause: error });
      }
      await onWait?.();
      if (repeats.isWorthLogging(cause)) log.warn({ cause }, 'waiting for the database at DATABASE_URL');
    },
  });
}

import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

/** How long to leave a failing dependency alone after that many failures in a row. */
export function pauseAfter(failures: number, longestMs: number = LONGEST_PAUSE_MS): number {
  return Math.min(longestMs, FIRST_PAUSE_MS * 2 ** (failures - 1));
}

export interface RetryOptions {
  /** Hears of each failure, before the pause. It gives up by throwing. */
  onFailure: (error: unknown, failures: number) => Promise<void> | void;
  /** Runs before each try, and gives up by throwing too. */
  beforeTry?: () => Promise<void> | void;
  longestPauseMs?: number;
  /** Cuts the pauses short. It does not end the tries: `onFailure` decides that. */
  hurry?: AbortSignal;
}

/** Tries `work` until it succeeds, with longer and longer pauses. `work` is told how often it has failed. */
export async function retry<T>(
  work: (failures: number) => Promise<T>,
  { onFailure, beforeTry, longestPauseMs, hurry }: RetryOptions,
): Promise<T> {
  for (let failures = 0; ;) {
    if (beforeTry) await beforeTry();
    try {
      return await work(failures);
    } catch (error) {
      await onFailure(error, ++failures);
      await rest(pauseAfter(failures, longestPauseMs), hurry);
    }
  }
}

/** Waits that long, or until the signal. */
export function rest(ms: number, signal?: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { retry } from '#platform';
import type { ConsumerSession } from './consumer-session.js';
import type { PartitionState } from './partition.js';

/** Each survey costs seven requests, which is much for a process that is otherwise idle. */
const SURVEY_INTERVAL_MS = 10_000;
/** While records flow, their position is saved and committed this often. */
const SAVE_INTERVAL_MS = 250;
/** A survey that led to a commit shows lag that is no longer there. */
const AFTER_COMMIT_MS = 2000;
const WHILE_PAUSED_MS = 500;
/** A survey fails for a moment whenever a partition changes its leader. */
const MOST_FAILURES = 5;

/**
 * Surveys a session's partitions after each rebalance and at intervals, and has the session review its own. It ends
 * only by rejecting: on `signal`, when `onSurvey` throws, or when the session cannot go on.
 */
export function watchPartitions(
  session: ConsumerSession,
  onSurvey: (states: PartitionState[]) => void,
  signal: AbortSignal,
): Promise<never> {
  let dueAt = 0;
  let wake = new AbortController();
  let reviewing = false;
  const surveyWithin = (ms: number): void => {
    dueAt = Math.min(dueAt, performance.now() + ms);
    wake.abort();
  };
  session.onJoin(() => surveyWithin(0));
  signal.addEventListener('abort', () => wake.abort());

  const hasWork = (): boolean => !reviewing && session.partitions.hasUncommittedProgress;

  async function untilDue(): Promise<void> {
    while (!signal.aborted && performance.now() < dueAt) {
      wake = new AbortController();
      const ms = Math.min(SAVE_INTERVAL_MS, dueAt - performance.now());
      await sleep(ms, null, { signal: wake.signal }).catch(() => undefined);
      if (!wake.signal.aborted && hasWork()) break;
    }
    signal.throwIfAborted();
  }

  async function survey(): Promise<{ states: PartitionState[]; review: (states: PartitionState[]) => Promise<void> }> {
    dueAt = performance.now() + (hasWork() ? AFTER_COMMIT_MS : SURVEY_INTERVAL_MS);
    return { review: session.partitions.beginReview(), states: await session.survey() };
  }

  async function loop(fail: (error: unknown) => void): Promise<never> {
    for (; ; await untilDue()) {
      const { states, review } = await retry(survey, {
        hurry: signal,
        beforeTry: () => signal.throwIfAborted(),
        onFailure: (error, failures) => {
          if (failures === MOST_FAILURES) throw error;
        },
      });
      signal.throwIfAborted();
      onSurvey(states);
      if (reviewing) continue;
      // A review can wait long for the database, and the surveys must go on meanwhile.
      reviewing = true;
      void review(states).then(() => {
        reviewing = false;
        if (states.some((state) => state.log && session.partitions.isPaused(state))) surveyWithin(WHILE_PAUSED_MS);
      }, fail);
    }
  }

  return new Promise((_, reject) => void loop(reject).catch(reject));
}

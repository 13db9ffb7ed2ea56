import type { QueueSurvey, SurveyStart } from '#deliveries';
import { restAfter } from '#platform';

const BEGINNING = new Date(0);
const EVERYTHING: SurveyStart = { ready: BEGINNING, retries: BEGINNING, leases: BEGINNING };
/** Work gets its due time a moment before its transaction commits. */
const COMMIT_SLACK_MS = 2000;
/** Surveys of everything take at most this share of the time, within the two pauses below. */
const FULL_SURVEY_SHARE = 0.001;
const LEAST_SURVEY_PAUSE_MS = 3000;
const MOST_SURVEY_PAUSE_MS = 60_000;

/**
 * Where the sweep's next survey of the queue begins. While another session holds an old snapshot, Postgres keeps the
 * index entries of all the work that was done since, and a survey from the beginning reads every one. So each survey
 * begins where the last found work. Now and then one covers everything, for work that was committed late or rebuilt.
 */
export class SurveyStarts {
  private start = EVERYTHING;
  private nextFullAt = 0;

  next(monotonicMs: number): SurveyStart {
    if (monotonicMs >= this.nextFullAt) this.start = EVERYTHING;
    return this.start;
  }

  note({ now: surveyedAt, oldest }: QueueSurvey, monotonicMs: number, tookMs: number): void {
    if (this.start === EVERYTHING) {
      const restMs = restAfter(tookMs, FULL_SURVEY_SHARE);
      this.nextFullAt = monotonicMs + Math.max(LEAST_SURVEY_PAUSE_MS, Math.min(restMs, MOST_SURVEY_PAUSE_MS));
    }
    const before = (found: Date | null): Date => new Date((found ?? surveyedAt).getTime() - COMMIT_SLACK_MS);
    this.start = { ready: before(oldest.ready), retries: before(oldest.retries), leases: before(oldest.leases) };
  }

  /** After an outage, transactions may have taken any time to commit. */
  reset(): void {
    this.nextFullAt = 0;
  }
}

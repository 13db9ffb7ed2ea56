import { isFinished, nextDue, servesRetry, type Delivery } from './delivery.js';
import type { AttemptError, AttemptStarted, CancelReason, DeliveryEvent, DeliveryFact } from './events.js';

const MOST_ABANDONED_IN_A_ROW = 10;
const LONGEST_RETRY_AFTER_MS = 3_600_000;

export interface AttemptOutcome {
  durationMs: number;
  statusCode: number | null;
  /** Null for a success. */
  error: AttemptError | null;
  errorMessage: string | null;
  responseSha256?: string;
  sentSha256?: string;
  retryAfterMs: number | null;
  /** A kept connection closed before one byte of an answer, or with a 408. */
  staleConnection?: true;
  /** A 403 over TLS 1.3, from a server that had not asked for the client certificate. */
  needsTls12?: true;
  /** The receiver answered 401 to an OAuth access token, which has been dropped. */
  tokenRefused?: true;
}

export type DeliveryCommand =
  | { type: 'RecordAttempt'; attempt: AttemptStarted; outcome: AttemptOutcome; scheduleMs: readonly number[] }
  | { type: 'AbandonAttempt'; attempt: AttemptStarted; interrupted?: true }
  | { type: 'RequestRetry'; attemptInFlight: Pick<AttemptStarted, 'number' | 'trigger'> | null; repeat?: string }
  | { type: 'Cancel'; reason: CancelReason };

type Of<Type> = Extract<DeliveryCommand, { type: Type }>;

function isFree(state: Delivery, outcome: AttemptOutcome): boolean {
  const alreadyRetriedWithFreshToken = state.lastWasFree && state.lastStatusCode === 401;
  if (outcome.tokenRefused) return !alreadyRetriedWithFreshToken;
  return (outcome.staleConnection ?? outcome.needsTls12) === true && !state.lastWasFree;
}

function nextAfterFailure(state: Delivery, command: Of<'RecordAttempt'>, now: Date): Date | null {
  const { attempt, outcome, scheduleMs } = command;
  const endedAt = Date.parse(attempt.started_at) + outcome.durationMs;
  const askedMs = Math.min(outcome.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
  if (attempt.trigger === 'manual' || isFinished(state)) {
    const scheduled = state.nextAttemptAt;
    return scheduled && askedMs > 0 ? new Date(Math.max(scheduled.getTime(), endedAt + askedMs)) : scheduled;
  }
  if (isFree(state, outcome)) return now;
  const delayMs = state.source === 'test' ? undefined : scheduleMs[state.automaticFailures];
  return delayMs === undefined ? null : new Date(endedAt + Math.max(delayMs, askedMs));
}

function recordAttempt(state: Delivery, command: Of<'RecordAttempt'>, now: Date): DeliveryFact[] {
  const { attempt, outcome } = command;
  const ended = {
    number: attempt.number,
    trigger: attempt.trigger,
    origin: attempt.origin,
    url_sha256: attempt.url_sha256,
    started_at: attempt.started_at,
    duration_ms: outcome.durationMs,
    status_code: outcome.statusCode,
    response_sha256: outcome.responseSha256,
    sent_sha256: outcome.sentSha256,
  };
  if (outcome.error === null) {
    const endsRetry = state.retry && !servesRetry(state, attempt);
    return [{ type: 'AttemptSucceeded', data: endsRetry ? { ...ended, ended_retry: true } : ended }];
  }
  const next = nextAfterFailure(state, command, now);
  const failed: DeliveryFact = {
    type: 'AttemptFailed',
    data: {
      ...ended,
      error: outcome.error,
      error_message: outcome.errorMessage ?? outcome.error,
      next_attempt_at: next?.toISOString() ?? null,
      free: isFree(state, outcome) || undefined,
    },
  };
  return next || isFinished(state)
    ? [failed]
    : [failed, { type: 'DeliveryFailed', data: { reason: 'retries_exhausted' } }];
}

function abandonAttempt(state: Delivery, { attempt, interrupted }: Of<'AbandonAttempt'>, now: Date): DeliveryFact[] {
  if (interrupted || state.abandonedInARow + 1 < MOST_ABANDONED_IN_A_ROW) {
    const next = attempt.trigger === 'manual' || isFinished(state) ? state.nextAttemptAt : now;
    return [
      { type: 'AttemptAbandoned', data: { ...attempt, next_attempt_at: next?.toISOString() ?? null, interrupted } },
    ];
  }
  const last: DeliveryFact = { type: 'AttemptAbandoned', data: { ...attempt, next_attempt_at: null, gave_up: true } };
  return isFinished(state) ? [last] : [last, { type: 'DeliveryFailed', data: { reason: 'abandoned_too_often' } }];
}

function requestRetry(state: Delivery, { attemptInFlight, repeat }: Of<'RequestRetry'>): DeliveryFact[] {
  if (state.retry && !(attemptInFlight && servesRetry(state, attemptInFlight))) return [];
  return [{ type: 'RetryRequested', data: { after_attempt: attemptInFlight?.number ?? state.attemptCount, repeat } }];
}

/** The rules of a delivery. No facts means that there is nothing to do. */
export function decide(state: Delivery, command: DeliveryCommand, now: Date): DeliveryFact[] {
  switch (command.type) {
    case 'RecordAttempt':
      return recordAttempt(state, command, now);
    case 'AbandonAttempt':
      return abandonAttempt(state, command, now);
    case 'RequestRetry':
      return requestRetry(state, command);
    case 'Cancel':
      return nextDue(state) ? [{ type: 'DeliveryCancelled', data: { reason: command.reason } }] : [];
  }
}

/** Places facts next on the delivery's stream, in which time never goes backwards. */
export function stamp(state: Delivery, facts: DeliveryFact[], now: Date, actor: string): DeliveryEvent[] {
  const occurredAt = now < state.updatedAt ? state.updatedAt : now;
  return facts.map((fact, i) => ({
    stream: state.id,
    version: state.version + 1 + i,
    accountId: state.accountId,
    occurredAt,
    actor,
    ...fact,
  }));
}

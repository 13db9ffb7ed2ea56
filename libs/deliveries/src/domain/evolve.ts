import { isFinished, servesRetry, type Delivery } from './delivery.js';
import type { AttemptStarted, AttemptSucceeded, DeliveryEvent, DeliveryRequested, Envelope } from './events.js';

function begin({ stream, version, accountId, occurredAt }: Envelope, data: DeliveryRequested): Delivery {
  return {
    id: stream,
    version,
    accountId,
    messageId: data.message_id,
    event: data.event,
    jobId: data.job_id ?? null,
    batchId: data.batch_id ?? null,
    endpointId: data.endpoint_id ?? null,
    source: data.source ?? 'routed',
    uncounted: data.uncounted ?? false,
    repeat: data.repeat ?? null,
    traceparent: data.traceparent ?? null,
    origin: data.origin,
    urlSha256: data.url_sha256,
    status: 'pending',
    attemptCount: 0,
    automaticFailures: 0,
    abandonedInARow: 0,
    nextAttemptAt: occurredAt,
    retry: null,
    withdrawn: false,
    lastStatusCode: null,
    lastError: null,
    lastDurationMs: null,
    lastWasFree: false,
    createdAt: occurredAt,
    updatedAt: occurredAt,
  };
}

function countAttempt(next: Delivery, attempt: AttemptStarted): void {
  next.attemptCount = attempt.number;
  next.origin = attempt.origin;
  next.urlSha256 = attempt.url_sha256;
}

function noteOutcome(next: Delivery, attempt: AttemptSucceeded, free: boolean = false): void {
  countAttempt(next, attempt);
  next.abandonedInARow = 0;
  next.lastStatusCode = attempt.status_code;
  next.lastDurationMs = attempt.duration_ms;
  next.lastWasFree = free;
  if (!free && servesRetry(next, attempt)) next.retry = null;
}

function reschedule(next: Delivery, at: string | null): void {
  next.nextAttemptAt = at === null ? null : new Date(at);
  if (!isFinished(next)) next.status = at === null ? 'failed' : 'retrying';
}

/** The one fold: the live path, replay and rebuild all use it. It never changes `state`. */
export function evolve(state: Delivery | null, event: DeliveryEvent): Delivery {
  if (event.type === 'DeliveryRequested') return begin(event, event.data);
  if (!state) throw new Error(`${event.stream} begins with ${event.type}, not with DeliveryRequested`);
  const next: Delivery = { ...state, version: event.version, updatedAt: event.occurredAt };
  switch (event.type) {
    case 'AttemptSucceeded':
      noteOutcome(next, event.data);
      next.lastError = null;
      next.status = 'succeeded';
      if (event.data.ended_retry) next.retry = null;
      next.nextAttemptAt = null;
      return next;
    case 'AttemptFailed':
      noteOutcome(next, event.data, event.data.free);
      next.lastError = event.data.error;
      if (event.data.trigger === 'automatic' && !event.data.free) next.automaticFailures++;
      reschedule(next, event.data.next_attempt_at);
      return next;
    case 'AttemptAbandoned':
      countAttempt(next, event.data);
      if (!event.data.interrupted) next.abandonedInARow = event.data.gave_up ? 0 : next.abandonedInARow + 1;
      if (event.data.gave_up) next.retry = null;
      reschedule(next, event.data.next_attempt_at);
      return next;
    case 'DeliveryFailed':
      reschedule(next, null);
      return next;
    case 'RetryRequested':
      next.repeat = event.data.repeat ?? state.repeat;
      next.retry = { requestedAt: event.occurredAt, afterAttempt: event.data.after_attempt };
      next.withdrawn = false;
      return next;
    case 'DeliveryCancelled':
      if (!isFinished(next)) next.status = 'cancelled';
      next.withdrawn = event.data.reason === 'requested';
      next.nextAttemptAt = null;
      next.retry = null;
      return next;
  }
}

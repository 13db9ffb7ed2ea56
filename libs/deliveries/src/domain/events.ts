import type { Envelope } from '#event-store/pure';
import type { FieldError } from '#platform/pure';
import type { AttemptError } from '#sender';

export type { AttemptError, Envelope };

export type Trigger = 'automatic' | 'manual';

/** Why a delivery exists: the message was routed there, or someone asked for it afterwards. */
export type DeliverySource = 'routed' | 'test' | 'replay' | 'resend';

export type CancelReason = 'requested' | 'endpoint_disabled' | 'endpoint_deleted';

/** What history knows of a message beyond the fields that each of its deliveries repeats. */
export interface MessageFacts {
  timestamp: string;
  /** The producer's idempotency key. */
  id?: string;
  item_events?: boolean;
  /** Top-level fields that were ignored, though they look like known ones. */
  warnings?: FieldError[];
  /** All the deliveries that routing gave it; left out when this one is the only one. */
  delivery_ids?: string[];
}

// Every event is kept for ever, so a field with nothing to say is left out.
export interface DeliveryRequested {
  message_id: string;
  event: string;
  job_id?: string;
  batch_id?: string;
  /** Left out when the message named its own URL. */
  endpoint_id?: string;
  origin: string;
  url_sha256: string;
  body_sha256: string;
  /** Left out for `routed`. */
  source?: DeliverySource;
  /** On a message's first delivery only. */
  message?: MessageFacts;
}

export interface AttemptStarted {
  number: number;
  trigger: Trigger;
  origin: string;
  url_sha256: string;
  started_at: string;
}

export interface AttemptSucceeded extends AttemptStarted {
  duration_ms: number;
  status_code: number | null;
  response_sha256?: string;
}

export interface AttemptFailed extends AttemptSucceeded {
  error: AttemptError;
  error_message: string;
  /** A kept connection closed before any answer, which is no fault of the receiver. It uses up no retry. */
  free?: true;
  /** When the next automatic attempt is due, if there is one. */
  next_attempt_at: string | null;
}

export interface AttemptAbandoned extends AttemptStarted {
  next_attempt_at: string | null;
  /** One too many in a row: nothing is due any more, not even a manual retry. */
  gave_up?: true;
}

export type DeliveryFact =
  | { type: 'DeliveryRequested'; data: DeliveryRequested }
  | { type: 'AttemptSucceeded'; data: AttemptSucceeded }
  | { type: 'AttemptFailed'; data: AttemptFailed }
  | { type: 'AttemptAbandoned'; data: AttemptAbandoned }
  | { type: 'DeliveryFailed'; data: { reason: 'retries_exhausted' | 'abandoned_too_often' } }
  /** `after_attempt` had already started; the first manual attempt after it serves the request. */
  | { type: 'RetryRequested'; data: { after_attempt: number } }
  | { type: 'DeliveryCancelled'; data: { reason: CancelReason } };

/** The events that record an attempt, and what each is called where attempts are shown. */
export const ATTEMPT_OUTCOMES = {
  AttemptSucceeded: 'succeeded',
  AttemptFailed: 'failed',
  AttemptAbandoned: 'abandoned',
} as const;

export type DeliveryEvent = Envelope & DeliveryFact;

export function isAttempt(
  event: DeliveryEvent,
): event is Extract<DeliveryEvent, { type: keyof typeof ATTEMPT_OUTCOMES }> {
  return event.type in ATTEMPT_OUTCOMES;
}

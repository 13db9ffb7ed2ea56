import type { Envelope } from '#event-store/pure';
import type { AttemptError } from '#sender';

export type { AttemptError, Envelope };

export type Trigger = 'automatic' | 'manual';

/** Why a delivery exists: the message was routed there, or someone asked for it afterwards. */
export type DeliverySource = 'routed' | 'test' | 'replay' | 'resend';

export type CancelReason = 'requested' | 'endpoint_disabled' | 'endpoint_deleted' | 'account_closed' | 'superseded';

/** What history knows of a message beyond the fields that each of its deliveries repeats. */
export interface MessageFacts {
  /** The time that the webhook's body carries, in whole seconds. */
  timestamp: string;
  /** The producer's idempotency key. */
  id?: string;
  /** The message's `item_events`, if it had one. */
  item_events?: boolean;
  /** For an item of a batch: what it reports of its job. */
  item?: 'completed' | 'failed' | 'unstated';
  /** Top-level fields that were ignored, though they look like known ones. */
  warnings?: MessageWarning[];
  /** The Kafka record that held the message, as `topic:partition:offset`. */
  record?: string;
  /** All the deliveries that routing gave it; left out when this one is the only one. */
  delivery_ids?: string[];
  /** The endpoints that wanted it, but were disabled. It is owed to them. */
  missed_by?: string[];
}

export interface MessageWarning {
  /** The field's name. */
  field: string;
  /** What the producer was told. It quotes no value. */
  message: string;
}

// Every event is kept for ever, so a field with nothing to say is left out.
export interface DeliveryRequested {
  /** The message to deliver. */
  message_id: string;
  /** The message's event type, such as `job.completed`. */
  event: string;
  /** The job that the message is about. */
  job_id?: string;
  /** The batch that the message is about, or an item of. */
  batch_id?: string;
  /** The endpoint to deliver to. Left out when the message named its own URL. */
  endpoint_id?: string;
  /** The origin of the URL at this time. Each attempt records its own, as an endpoint's URL can change. */
  origin: string;
  /** The digest of that URL. */
  url_sha256: string;
  /** The digest of the webhook's body, which every attempt sends unless it has a `sent_sha256`. */
  body_sha256: string;
  /** Why the delivery exists. Left out for `routed`; the others were asked for by a call. */
  source?: DeliverySource;
  /** A test send that statistics and health leave out. One without this field counts in them. */
  uncounted?: true;
  /** The message had arrived there before: when it was first asked for once more. It goes into the dedup key. */
  repeat?: string;
  /** The W3C trace context in which the message was recorded, if tracing was on. */
  traceparent?: string;
  /** The rest of what is known of the message. On its first delivery only. */
  message?: MessageFacts;
}

export interface AttemptStarted {
  /** Counts the delivery's attempts from 1. */
  number: number;
  /** `manual` if it served a `RetryRequested`. */
  trigger: Trigger;
  /** The origin of the URL that the attempt went to. */
  origin: string;
  /** The digest of that URL. */
  url_sha256: string;
  /** When the attempt was put on record, which is before anything was sent. */
  started_at: string;
}

export interface AttemptSucceeded extends AttemptStarted {
  /** How long the attempt took, in milliseconds. */
  duration_ms: number;
  /** The answer's HTTP status. Null if there was no answer. */
  status_code: number | null;
  /** The digest of as much of the answer's body as was kept, if any was. */
  response_sha256?: string;
  /** The digest of the body as it was signed, if a template or the endpoint's type reshaped it. */
  sent_sha256?: string;
}

export interface AttemptSuccess extends AttemptSucceeded {
  /** A retry had been asked for while this attempt was in flight, and is no longer due. */
  ended_retry?: true;
}

export interface AttemptFailed extends AttemptSucceeded {
  /** The kind of failure. `http_status` is an answer other than 2xx. */
  error: AttemptError;
  /** The failure in words. */
  error_message: string;
  /** A kept connection was closing, an OAuth token got a 401, or a client certificate needs TLS 1.2. It uses up no retry. */
  free?: true;
  /** When the next automatic attempt is due, if there is one. */
  next_attempt_at: string | null;
}

export interface AttemptAbandoned extends AttemptStarted {
  /** When the next automatic attempt is due, if there is one. */
  next_attempt_at: string | null;
  /** Too many in a row were abandoned: nothing is due any more, not even a retry that was asked for. */
  gave_up?: true;
  /** A known fault on our side cut it off, such as the egress proxy's end. It does not count toward giving up. */
  interrupted?: true;
}

export type DeliveryFact =
  | {
      /** A message is to be sent to one destination, starting now. The first event of its stream. */
      type: 'DeliveryRequested';
      data: DeliveryRequested;
    }
  | {
      /** The receiver answered 2xx. The delivery has succeeded, whatever its status was before. */
      type: 'AttemptSucceeded';
      data: AttemptSuccess;
    }
  | {
      /** An attempt ended without a 2xx answer. */
      type: 'AttemptFailed';
      data: AttemptFailed;
    }
  | {
      /** An attempt's result was never saved, as when its process died. The receiver may have had the request. */
      type: 'AttemptAbandoned';
      data: AttemptAbandoned;
    }
  | {
      /** No more automatic attempts will be made. */
      type: 'DeliveryFailed';
      data: {
        /** `retries_exhausted`: the last attempt failed. `abandoned_too_often`: ten in a row were abandoned. */
        reason: 'retries_exhausted' | 'abandoned_too_often';
      };
    }
  | {
      /** Somebody asked for one more attempt, outside the schedule. */
      type: 'RetryRequested';
      data: {
        /** The last attempt that had already started. The first manual attempt after it serves the request. */
        after_attempt: number;
        /** As in `DeliveryRequested`. */
        repeat?: string;
      };
    }
  | {
      /** What was due is due no longer. An attempt in flight is still recorded after this. */
      type: 'DeliveryCancelled';
      data: {
        /**
         * `requested`: a call asked for it. `superseded`: a bulk action sent the message by another delivery.
         * Otherwise, what happened to its endpoint or its account.
         */
        reason: CancelReason;
      };
    };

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

import type { MessageFacts } from '#deliveries/pure';
import { BUILT_IN_TYPES } from '#event-types/pure';
import type { FieldError } from '#platform/pure';

export const MESSAGE_LIMITS = {
  messageBytes: 256 * 1024,
  /** What Express accepts by default. */
  bodyBytes: 100 * 1024,
  nesting: 32,
  idCharacters: 256,
  requestMessages: 1000,
  requestBytes: 16 * 1024 * 1024,
} as const;

/** A valid message. */
export interface Message {
  event: string;
  accountId: string;
  /** The producer's idempotency key. */
  key: string | null;
  jobId: string | null;
  batchId: string | null;
  /** In UTC, cut to seconds. */
  timestamp: string;
  /** As given, trimmed. Whether it can be used is for routing to say. */
  webhookUrl: string | null;
  itemEvents: boolean | null;
  batchSize: number | null;
  /** How it counts if it is an item of a batch. Null for a `batch.item.completed` with no `status`. */
  failed: boolean | null;
  /** Serialised once; every attempt sends these bytes. */
  body: string;
  /** An `ID` or `Timestamp` that was ignored, and misfits of `data`. At most 8 short ones of each, which quote no value. */
  warnings?: FieldError[];
}

/** Another type's `batch_id` only tells duplicates and finds the message: the batch does not count it. */
export function belongsToBatch<Some extends Pick<Message, 'event' | 'batchId'>>(
  message: Some,
): message is Some & { batchId: string } {
  return message.batchId !== null && BUILT_IN_TYPES.includes(message.event);
}

export const SKIP_REASONS = [
  'no_endpoint',
  'not_subscribed',
  'filtered',
  'invalid_webhook_url',
  'account_closed',
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** The one event of a message that got no delivery, on a stream named by the message's id. */
export interface MessageSkipped {
  /** The message's event type, such as `job.completed`. */
  event: string;
  /** The job that the message is about. */
  job_id?: string;
  /** The batch that the message is about, or an item of. */
  batch_id?: string;
  /** Why it got no delivery. With `account_closed`, its body and URL were never stored. */
  reason: SkipReason;
  /** The reason in words. */
  detail: string;
  /** The digest of the body that would have been sent. */
  body_sha256: string;
  /** The message named its own URL, usable or not. */
  own_url?: true;
  /** That URL is unusable, so the same message with a usable one is no duplicate. */
  provisional?: true;
  /** The origin of that URL, if it is usable. */
  origin?: string;
  /** The digest of that URL, if it is usable. */
  url_sha256?: string;
  /** The W3C trace context in which the message was recorded, if tracing was on. */
  traceparent?: string;
  /** The rest of what is known of the message. */
  message: Omit<MessageFacts, 'delivery_ids'>;
}

export interface MessageSkippedFact {
  /** A valid message got no delivery. One that got some is recorded in its first `DeliveryRequested` instead. */
  type: 'MessageSkipped';
  data: MessageSkipped;
}

/** A closed account's message leaves its ids and the digest of its body, but neither the body nor its URL. */
export function keepsPayload(skipped: MessageSkipped | undefined): boolean {
  return skipped?.reason !== 'account_closed';
}

export function toSeconds(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** `data` must come from JSON.parse or be plain JSON, which makes the body a fixed point of parse and stringify. */
export function outgoingBody(event: string, timestamp: string, data: object): string {
  return JSON.stringify({ event, timestamp, data });
}

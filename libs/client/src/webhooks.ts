/** The event types that customers can receive. */
export const EVENT_TYPES = ['job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'] as const;

export type EventType = (typeof EVENT_TYPES)[number];

/** Only the ids are guaranteed. Every other field of `data` is the producer's, and passes through untouched. */
export interface JobData {
  job_id: string;
  batch_id?: string | null;
  [field: string]: unknown;
}

export interface BatchData {
  batch_id: string;
  [field: string]: unknown;
}

export interface BatchItemData extends BatchData {
  job_id: string;
}

interface DataOf {
  'job.completed': JobData;
  'job.failed': JobData;
  'batch.completed': BatchData;
  'batch.item.completed': BatchItemData;
}

/** The body of a webhook. Checking `event` narrows `data`. */
export type WebhookPayload<Type extends EventType = EventType> = {
  [T in Type]: { event: T; timestamp: string; data: DataOf[T] };
}[Type];

interface MessageEnvelope {
  account_id: string;
  /** An idempotency key. Without one, the job and batch ids serve. */
  id?: string | null;
  /** RFC 3339, with a zone. */
  timestamp?: string | null;
  /** Replaces the account's endpoints for this message. */
  webhook_url?: string | null;
  /** Opts this request in to, or out of, `batch.item.completed`. */
  item_events?: boolean | null;
  /** On a batch's items: `batch.completed` is sent once this many have arrived. */
  batch_size?: number | null;
}

/** What a conversion service publishes, to Kafka or to `POST /v1/messages`. */
export type NewMessage<Type extends EventType = EventType> = {
  [T in Type]: MessageEnvelope & { event: T; data: DataOf[T] };
}[Type];

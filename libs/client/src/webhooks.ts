import type { components } from './openapi.js';

type Schemas = components['schemas'];

export type EventType = Schemas['WebhookPayload']['event'];

/** The event types that customers can receive. */
export const EVENT_TYPES = [
  'job.completed',
  'job.failed',
  'batch.completed',
  'batch.item.completed',
] as const satisfies readonly EventType[];

/** The body of a webhook. Checking `event` narrows `data`, in which only the ids are guaranteed. */
export type WebhookPayload<Type extends EventType = EventType> = Extract<Schemas['WebhookPayload'], { event: Type }>;

/** What a conversion service publishes, to Kafka or to `POST /v1/messages`. */
export type NewMessage<Type extends EventType = EventType> = Extract<Schemas['NewMessage'], { event: Type }>;

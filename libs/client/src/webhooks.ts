import type { components } from './openapi.js';

type Schemas = components['schemas'];

/** The types that every installation has. `listEventTypes` also gives those that an admin has added. */
export type EventType = Schemas['WebhookPayload']['event'];

/** The body of a webhook. Checking `event` narrows `data`, in which only the ids are guaranteed. */
export type WebhookPayload<Type extends EventType = EventType> = Extract<Schemas['WebhookPayload'], { event: Type }>;

/** What a conversion service publishes, to Kafka or to `POST /v1/messages`. Name a type that an admin has added. */
export type NewMessage<Type extends string = EventType> = Type extends EventType
  ? Extract<Schemas['NewMessage'], { event: Type }>
  : Schemas['MessageEnvelope'] & { event: Type; data: Record<string, unknown> };

/** What a producer can publish and an endpoint can subscribe to. */
export const EVENT_TYPES = ['job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'] as const;

export type EventType = (typeof EVENT_TYPES)[number];

export function isEventType(value: unknown): value is EventType {
  return EVENT_TYPES.some((type) => type === value);
}

export const EVENT_TYPES = ['job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'] as const;

export type EventType = (typeof EVENT_TYPES)[number];

export function isEventType(value: unknown): value is EventType {
  return EVENT_TYPES.some((type) => type === value);
}

export const ACCOUNT_ID_PATTERN = /^[A-Za-z0-9_.:-]{1,128}$/;

/** Sends the alerts. It does not match the pattern, so no message, key or path can name it. */
export const ALERTS_ACCOUNT = '@alerts';

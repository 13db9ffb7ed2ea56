import { EVENT_TYPES, type EventType } from '#accounts/pure';
import { lettersOf } from '../domain/field-names.js';

/** The event type that a topic's name or a CloudEvent's `type` ends in, after any dotted prefix. */
export function typeAtEndOf(name: unknown): EventType | undefined {
  if (typeof name !== 'string') return undefined;
  const dotted = `.${name.trim().toLowerCase()}`;
  return EVENT_TYPES.find((type) => dotted.endsWith(`.${type}`));
}

/** The same for an outbox's `eventType`, which is often written as `JobCompleted` or `JOB_COMPLETED`. */
export function outboxType(name: unknown): EventType | undefined {
  if (typeof name !== 'string') return undefined;
  return typeAtEndOf(name) ?? EVENT_TYPES.find((type) => lettersOf(type) === lettersOf(name));
}

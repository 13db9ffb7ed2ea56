import { EVENT_TYPES, type EventType } from '#accounts/pure';

/** The event type that a topic's name or a CloudEvent's `type` ends in, after any dotted prefix. */
export function typeAtEndOf(name: unknown): EventType | undefined {
  if (typeof name !== 'string') return undefined;
  const dotted = `.${name.trim().toLowerCase()}`;
  return EVENT_TYPES.find((type) => dotted.endsWith(`.${type}`));
}

import { TYPE_LIMITS, type MessageTypes } from '#event-types/pure';
import { lettersOf } from '../domain/field-names.js';

/** The longest event type that a topic's name or a CloudEvent's `type` ends in, after any dotted prefix. */
export function typeAtEndOf(name: unknown, { catalogue }: MessageTypes): string | undefined {
  if (typeof name !== 'string') return undefined;
  const words = `.${name.trim().toLowerCase()}`.slice(-TYPE_LIMITS.nameCharacters - 1).split('.');
  return words.map((_, i) => words.slice(i + 1).join('.')).find((end) => catalogue.canPublish(end));
}

/** The same for an outbox's `eventType`, which is often written as `JobCompleted` or `JOB_COMPLETED`. */
export function outboxType(name: unknown, types: MessageTypes): string | undefined {
  if (typeof name !== 'string') return undefined;
  const letters = lettersOf(name);
  return typeAtEndOf(name, types) ?? types.catalogue.publishable.find((type) => lettersOf(type) === letters);
}

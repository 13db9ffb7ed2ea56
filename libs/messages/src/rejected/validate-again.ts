import { isEventType } from '#accounts/pure';
import { parseMessageBytes } from '../domain/parse-message-bytes.js';
import { idProblem, isObject, validateMessage, type Validation } from '../domain/validate-message.js';

export interface KeptRecord {
  topic: string;
  /** The record's own time, or failing that when it was set aside. */
  time: Date;
  /** Null if it was cut short or erased. */
  value: Buffer | null;
}

/**
 * Judges a record, or a correction of it, as intake would have: its topic stands in for a missing `event`, and its time
 * for a missing `timestamp`. Null if there is neither a whole value nor a correction.
 */
export function validateAgain({ topic, time, value }: KeptRecord, correction?: object): Validation | null {
  const context = { receivedAt: time, defaultEvent: isEventType(topic) ? topic : undefined };
  const parsed = value && parseMessageBytes(value);
  if (!correction) return parsed?.ok ? validateMessage(parsed.value, context) : parsed;

  // With the record's own `id`, the correction is a duplicate of whatever its producer publishes again.
  const id = parsed?.ok && isObject(parsed.value) ? parsed.value.id : undefined;
  return validateMessage(typeof id === 'string' && !idProblem(id) ? { id, ...correction } : correction, context);
}

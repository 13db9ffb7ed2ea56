import { KNOWN_FIELDS } from '../domain/field-names.js';
import { idProblem, isObject, type Validation } from '../domain/validate-message.js';
import { readMessage, type Reading } from '../envelopes/read-message.js';
import { contextOf, readRecord, type RecordContext } from '../envelopes/read-record.js';
import { hasMessageData } from '../envelopes/unwrap.js';

export interface KeptRecord extends RecordContext {
  /** Null if it was cut short or erased. */
  value: Buffer | null;
  /** A header with an attribute of a CloudEvent was not kept. */
  attributesLost?: boolean;
}

/** Without the attribute that was lost, the message might go to another URL than its producer meant. */
const ATTRIBUTES_LOST: Validation = {
  ok: false,
  errors: [{ field: 'headers', message: 'of this CloudEvent were too large to keep: give the whole message' }],
};

/**
 * Judges a record as intake would have, with its topic, time, key and headers. A correction takes the place of its
 * value. Null if there is neither a whole value nor a correction.
 */
export function validateAgain(record: KeptRecord, correction?: object): Validation | null {
  const { value, attributesLost } = record;
  if (attributesLost && !hasMessageData(correction)) return ATTRIBUTES_LOST;
  if (!correction) return value && readRecord(value, record).validation;

  const original = readRecord(value ?? Buffer.alloc(0), record);
  const corrected = hasMessageData(correction) ? { ...standIns(original), ...correction } : correction;
  return readMessage(corrected, contextOf(record)).validation;
}

/**
 * What a correction inherits where it is silent: the record's own `id`, which makes it a duplicate of whatever the
 * producer publishes again, and whatever the attributes of a CloudEvent said.
 */
function standIns({ fields, cloudEvent }: Reading): object {
  if (!isObject(fields)) return {};
  if (cloudEvent === 'whole') return Object.fromEntries([...KNOWN_FIELDS].map((name) => [name, fields[name]]));
  const { id, event } = fields;
  return { ...(typeof id === 'string' && !idProblem(id) && { id }), ...(cloudEvent === 'type' && { event }) };
}

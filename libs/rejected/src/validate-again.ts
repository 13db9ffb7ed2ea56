import {
  contextOf,
  hasMessageData,
  idProblem,
  isStructured,
  KNOWN_FIELDS,
  readMessage,
  readRecord,
  respell,
  withStandIns,
  type Fields,
  type Reading,
  type Validation,
} from '#messages/pure';
import { isObject } from '#platform/pure';
import type { KeptRecord } from './kept-record.js';

/** Without the attribute that was lost, the message might go to another URL than its producer meant. */
const ATTRIBUTES_LOST: Validation = {
  ok: false,
  errors: [{ field: 'headers', message: 'of this CloudEvent were too large to keep: give the whole message' }],
};

/**
 * Judges a record as intake would have, with its topic, time, key and headers. A correction takes the place of its
 * value. `value` is null if it was cut short or erased, and without a correction so is the result.
 */
export function validateAgain(record: KeptRecord & { value: Buffer | null }, correction?: object): Validation | null {
  const { value, attributesLost } = record;
  if (!correction) return attributesLost ? ATTRIBUTES_LOST : value && readRecord(value, record).validation;
  const given = isObject(correction) ? correction : {};
  const original = readRecord(value ?? Buffer.alloc(0), record);
  const [{ fields }, inherited] = [respell(given), standIns(original, record)];
  const isMessage = hasMessageData(
    'account_id' in fields ? { event: inherited.event, ...fields } : fields,
    contextOf(record),
  );
  if (attributesLost && !isMessage) return ATTRIBUTES_LOST;

  let corrected = given;
  if (isStructured(given)) corrected = original.cloudEvent ? asCloudEvent(given) : given;
  else if (isMessage) corrected = withStandIns(given, inherited);
  return readMessage(corrected, contextOf(record)).validation;
}

/** With `account_id`, the event would pass for a plain message, and lose the dedup key that its producer's next copy has. */
function asCloudEvent(event: Fields): Fields {
  const { account_id, ...others } = event;
  return (event.accountid ?? account_id) === account_id ? { ...others, accountid: account_id } : event;
}

/**
 * What a plain correction inherits where it is silent: the record's type, its `id`, which makes it a duplicate of
 * whatever the producer publishes again, and whatever the attributes of a CloudEvent said.
 */
function standIns({ fields, cloudEvent }: Reading, { types }: KeptRecord): Fields {
  if (!isObject(fields)) return {};
  if (cloudEvent) return Object.fromEntries([...KNOWN_FIELDS].map((name) => [name, fields[name]]));
  const { id, event } = fields;
  return {
    ...(typeof id === 'string' && !idProblem(id) && { id }),
    ...(types.catalogue.canPublish(event) && { event }),
  };
}

import { BUILT_IN_TYPES, type MessageTypes } from '#event-types/pure';
import { isObject, type FieldError } from '#platform/pure';
import { respell, withStandIns, type Fields } from '../domain/field-names.js';
import { dataOf, fromCloudEvent, isStructured, type Attributes } from './cloud-event.js';
import { isConnectEnvelope, isOutboxEnvelope } from './connect-envelope.js';
import { objectIn } from './embedded-json.js';
import { typeAtEndOf } from './type-names.js';

/** The record or request that a value came in. */
export interface Carrier {
  types: MessageTypes;
  topic?: string;
  /** Those of a CloudEvent in its headers. A function, so that a message which says it all costs no look at them. */
  attributes?: () => Attributes | null;
  /** A message's fields are recognised in other letter case and with other separators too. */
  anySpelling?: boolean;
}

export interface Unwrapped {
  /** The message's fields. Where there are errors, as much as could be read. */
  fields: unknown;
  /** What is wrong with the envelope. */
  errors?: FieldError[];
  /** The message was made from a CloudEvent's attributes. */
  cloudEvent?: true;
  /** What an outbox's envelope gives as the type. */
  eventType?: unknown;
}

const hasIds = (value: Fields): boolean => 'job_id' in value || 'batch_id' in value;

/**
 * Whether the ids are where a message has them, inside `data`. The data of a CloudEvent has them at the top. A type
 * that an admin added needs none, so its message is known by naming that type, or an account, beside `data`.
 */
export function hasMessageData(value: Fields, { types, topic, attributes }: Carrier): boolean {
  if (!isObject(value.data)) return false;
  if (hasIds(value.data)) return true;
  const event = value.event ?? ('account_id' in value && typeAtEndOf(attributes?.()?.type ?? topic, types));
  return types.catalogue.canPublish(event) && !BUILT_IN_TYPES.includes(event);
}

/** The value as it is looked at to tell a message from an envelope. A CloudEvent's `accountid` must stay what it is. */
function seen(value: Fields, { anySpelling }: Carrier): Fields {
  return anySpelling && !isStructured(value) ? respell(value).fields : value;
}

/** Takes a message out of its envelopes. Each kind is opened once, so no input can make this go deeper. */
export function unwrap(value: unknown, carrier: Carrier): Unwrapped {
  if (isConnectEnvelope(value)) {
    const payload = objectIn('payload', value.payload);
    return payload.ok ? unwrapOutbox(payload.value, carrier) : { fields: null, errors: payload.errors };
  }
  return unwrapOutbox(value, carrier);
}

function unwrapOutbox(value: unknown, carrier: Carrier): Unwrapped {
  if (!isOutboxEnvelope(value) || 'data' in seen(value, carrier)) return unwrapCloudEvent(value, carrier);
  const payload = objectIn('payload', value.payload);
  if (!payload.ok) return { fields: value, errors: payload.errors };
  return { ...unwrapCloudEvent(payload.value, carrier), eventType: value.eventType };
}

function unwrapCloudEvent(value: unknown, carrier: Carrier): Unwrapped {
  if (!isObject(value)) return { fields: value };
  if (!isStructured(value)) return withAttributes(value, carrier);
  const structured = { ...carrier, attributes: () => value };
  if (isMessage(value, carrier)) return withAttributes(value, structured);
  const content = dataOf(value);
  // Dapr wraps whatever it is given, so its data is a whole message. That is read as the value of a binary event is.
  const inner = content.ok && isObject(content.value) && !hasIds(content.value) ? content.value : null;
  if (inner && hasMessageData(seen(inner, carrier), structured)) return withAttributes(inner, structured);
  return { ...fromCloudEvent(value, content, carrier.types), cloudEvent: true };
}

function isMessage(value: Fields, carrier: Carrier): boolean {
  const isTyped = carrier.types.catalogue.canPublish(value.event ?? carrier.topic);
  return typeof value.account_id === 'string' && isTyped && hasMessageData(value, carrier);
}

/**
 * A value that is a message by itself keeps its body and its dedup key, whatever else it or its headers hold, since it
 * may have been recorded before and must then be a duplicate. The one exception: where only the topic's name gives its
 * type, a CloudEvent's `type` knows better.
 */
function withAttributes(value: Fields, carrier: Carrier): Unwrapped {
  const { types } = carrier;
  const message = seen(value, carrier);
  if (isMessage(message, carrier)) {
    const event = types.catalogue.canPublish(message.event)
      ? undefined
      : typeAtEndOf(carrier.attributes?.()?.type, types);
    return { fields: event ? { ...value, event } : value };
  }
  const attributes = carrier.attributes?.();
  if (!attributes) return { fields: value };
  const { fields, errors } = fromCloudEvent(attributes, { ok: true, value }, types);
  if (!hasMessageData(message, carrier)) return { fields, errors, cloudEvent: true };
  // Data that is itself most of a message needs the attributes only for what it leaves out.
  const given = Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  return {
    fields: carrier.anySpelling ? withStandIns(given, fields) : { ...fields, ...given },
    errors,
    cloudEvent: true,
  };
}

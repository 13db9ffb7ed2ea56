import { isEventType } from '#accounts/pure';
import type { FieldError } from '#platform/pure';
import { isObject } from '../domain/validate-message.js';
import { fromCloudEvent, type Attributes } from './cloud-event.js';
import { isConnectEnvelope } from './connect-envelope.js';
import { objectIn } from './embedded-json.js';
import { typeAtEndOf } from './type-names.js';

/** The record or request that a value came in. */
export interface Carrier {
  topic?: string;
  /** Those of a CloudEvent in its headers. A function, so that a message which says it all costs no look at them. */
  attributes?: () => Attributes | null;
}

export interface Unwrapped {
  /** What validation takes. Where there are errors, as much as could be read. */
  fields: unknown;
  /** What is wrong with the envelope. */
  errors?: FieldError[];
  /** How much of a CloudEvent was used. */
  cloudEvent?: 'whole' | 'type';
}

/** Whether the ids are where a message has them, inside `data`. The data of a CloudEvent has them at the top. */
export function hasMessageData(value: unknown): value is Record<string, unknown> {
  return isObject(value) && isObject(value.data) && ('job_id' in value.data || 'batch_id' in value.data);
}

const isStructured = (value: Record<string, unknown>): boolean => typeof value.specversion === 'string';

/**
 * Takes a message out of its envelope. A value that is a message by itself keeps its body and its dedup key, whatever
 * else it or its headers hold, since it may have been recorded before and must then be a duplicate. The one exception:
 * where only the topic's name gives its type, a CloudEvent's `type` knows better.
 */
export function unwrap(value: unknown, carrier: Carrier): Unwrapped {
  if (!isObject(value)) return { fields: value };
  if (typeof value.account_id === 'string' && hasMessageData(value) && isEventType(value.event ?? carrier.topic)) {
    if (isEventType(value.event)) return { fields: value };
    const event = typeAtEndOf(isStructured(value) ? value.type : carrier.attributes?.()?.type);
    return event ? { fields: { ...value, event }, cloudEvent: 'type' } : { fields: value };
  }
  if (isConnectEnvelope(value)) {
    const payload = objectIn('payload', value.payload);
    return payload.ok ? unwrapPayload(payload.value, carrier) : { fields: null, errors: payload.errors };
  }
  if (isStructured(value)) return { ...fromCloudEvent(value), cloudEvent: 'whole' };

  const attributes = carrier.attributes?.();
  if (!attributes) return { fields: value };
  const { fields, errors } = fromCloudEvent({ ...attributes, data: value });
  // Data that is itself most of a message needs the attributes only for what it leaves out.
  const given = hasMessageData(value) ? Object.entries(value).filter(([, field]) => field !== null) : [];
  return { fields: { ...fields, ...Object.fromEntries(given) }, errors, cloudEvent: 'whole' };
}

/** Connect wraps a value once, so a second envelope is not opened, and no input can make this recurse further. */
function unwrapPayload(payload: unknown, carrier: Carrier): Unwrapped {
  return isConnectEnvelope(payload) ? { fields: payload } : unwrap(payload, carrier);
}

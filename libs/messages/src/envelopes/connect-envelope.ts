import { isObject } from '#platform/pure';
import type { Fields } from '../domain/field-names.js';

/** What Kafka Connect's JsonConverter writes with `schemas.enable`: these two fields and no other. */
export function isConnectEnvelope(value: unknown): value is { schema: unknown; payload: unknown } {
  return isObject(value) && 'schema' in value && 'payload' in value && Object.keys(value).length === 2;
}

/** How that converter writes a deletion that has been through a transform. */
export function isTombstone(value: unknown): boolean {
  return isConnectEnvelope(value) && value.payload === null;
}

/** Each of these shows that a value is a message, a CloudEvent or the data of one, whatever else it has. */
const NOT_OF_AN_OUTBOX = ['data', 'specversion', 'job_id', 'batch_id'];

/** What Debezium's outbox router writes once a column, such as the event's type, is placed beside the payload. */
export function isOutboxEnvelope(value: unknown): value is Fields {
  if (!isObject(value) || !('payload' in value) || isConnectEnvelope(value)) return false;
  return !NOT_OF_AN_OUTBOX.some((name) => name in value);
}

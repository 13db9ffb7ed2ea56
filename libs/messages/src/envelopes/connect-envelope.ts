import { isObject } from '../domain/validate-message.js';

/** What Kafka Connect's JsonConverter writes with `schemas.enable`: these two fields and no other. */
export function isConnectEnvelope(value: unknown): value is { schema: unknown; payload: unknown } {
  return isObject(value) && 'schema' in value && 'payload' in value && Object.keys(value).length === 2;
}

import { isObject } from '#platform/pure';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { parseMessageBytes, type ParsedBytes } from '../domain/parse-message-bytes.js';

/** A Schema Registry serializer writes a zero byte and the schema's 4-byte id first. No JSON begins with a zero. */
export const FRAME_BYTES = 5;
const OPENING_BRACE = '{'.charCodeAt(0);
const BEGINS_JSON = Buffer.from('{" \t\r\n\ufeff');
const NOT_JSON = 'is Avro or Protobuf in Schema Registry framing, which needs SCHEMA_REGISTRY_URL';

/**
 * The JSON in a record's key or value, with or without Schema Registry framing.
 * The size limit counts the frame, since it is also how much of a rejected record is kept.
 */
export function parseRecordBytes(bytes: Buffer): ParsedBytes {
  const json = bytes.length > MESSAGE_LIMITS.messageBytes ? bytes : withoutFrame(bytes);
  return json ? parseMessageBytes(json) : { ok: false, errors: [{ field: 'message', message: NOT_JSON }] };
}

/** Null if the frame holds no JSON object or string, whole or broken. */
export function withoutFrame(bytes: Buffer): Buffer | null {
  if (bytes[0] !== 0 || bytes.length < FRAME_BYTES) return bytes;
  const framed = bytes.subarray(FRAME_BYTES);
  return framed[0] === OPENING_BRACE || holdsJson(framed) ? framed : null;
}

/** A number does not count: a few bytes of Avro can happen to be one. */
export function holdsJson(framed: Buffer): boolean {
  if (!BEGINS_JSON.includes(framed[0] ?? 0)) return false;
  const parsed = parseMessageBytes(framed);
  return parsed.ok && (isObject(parsed.value) || typeof parsed.value === 'string');
}

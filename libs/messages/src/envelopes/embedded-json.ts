import { isObject } from '#platform/pure';
import { parseMessageBytes, type ParsedBytes } from '../domain/parse-message-bytes.js';

/** The object that a field of an envelope holds, as it is or as JSON in a string or in bytes. */
export function objectIn(field: string, content: unknown): ParsedBytes {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const parsed: ParsedBytes = Buffer.isBuffer(bytes) ? parseMessageBytes(bytes) : { ok: true, value: content };
  if (!parsed.ok) return { ok: false, errors: parsed.errors.map(({ message }) => ({ field, message })) };
  if (isObject(parsed.value)) return parsed;
  return { ok: false, errors: [{ field, message: 'must be an object, or the JSON of one' }] };
}

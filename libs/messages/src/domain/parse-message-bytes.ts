import type { FieldError } from '#platform/pure';
import { MESSAGE_LIMITS } from './message.js';

export type ParsedBytes = { ok: true; value: unknown } | { ok: false; errors: FieldError[] };

/** Drops a byte order mark, and throws on bytes that are not UTF-8. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

function refuse(message: string): ParsedBytes {
  return { ok: false, errors: [{ field: 'message', message }] };
}

export function tooLarge(bytes: number, limit: number): string {
  return `is too large: ${bytes} bytes, where the limit is ${limit / 1024} KiB`;
}

/** JSON from bytes. The causes never quote the input, since they are kept in history. */
export function parseMessageBytes(bytes: Uint8Array, limit: number = MESSAGE_LIMITS.messageBytes): ParsedBytes {
  if (bytes.length > limit) return refuse(tooLarge(bytes.length, limit));
  try {
    return { ok: true, value: JSON.parse(utf8.decode(bytes)) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) return refuse('is not UTF-8 text');
    const [position] = /at position \d+/.exec(error.message) ?? [];
    return refuse(position ? `is not valid JSON ${position}` : 'is not valid JSON');
  }
}

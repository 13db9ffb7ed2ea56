import { errorMessage, type FieldError } from '#platform/pure';
import { MESSAGE_LIMITS } from './message.js';

export type ParsedBytes = { ok: true; value: unknown } | { ok: false; errors: FieldError[] };

export const NOT_UTF8 = 'is not UTF-8 text';

/** Drops a byte order mark, and throws on bytes that are not UTF-8. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

function refuse(message: string): ParsedBytes {
  return { ok: false, errors: [{ field: 'message', message }] };
}

export function tooLarge(bytes: number, limit: number): string {
  return `is too large: ${bytes} bytes, where the limit is ${limit / 1024} KiB`;
}

/** The limit is on the bytes as they came, blank space included. Null for a message within it. */
export function sizeErrors(bytes: number, limit: number = MESSAGE_LIMITS.messageBytes): FieldError[] | null {
  return bytes > limit ? [{ field: 'message', message: tooLarge(bytes, limit) }] : null;
}

/** JSON from bytes. The causes never quote the input, since they are kept in history. */
export function parseMessageBytes(bytes: Uint8Array, limit: number = MESSAGE_LIMITS.messageBytes): ParsedBytes {
  const errors = sizeErrors(bytes.length, limit);
  if (errors) return { ok: false, errors };
  try {
    return { ok: true, value: JSON.parse(utf8.decode(bytes)) };
  } catch (error) {
    return refuse(error instanceof SyntaxError ? describeJsonError(error) : NOT_UTF8);
  }
}

/** `offset` is where the text that JSON.parse saw begins in the whole. */
export function describeJsonError(error: unknown, offset = 0): string {
  const [, position] = / at position (\d+)/.exec(errorMessage(error)) ?? [];
  return position ? `is not valid JSON at position ${offset + Number(position)}` : 'is not valid JSON';
}

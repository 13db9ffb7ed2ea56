/** W3C Trace Context. A later version than `00` may add fields, which a reader of `00` leaves out. */
const TRACEPARENT = /^(?!ff)([\da-f]{2})-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})(-.*)?$/;

/**
 * A producer's `traceparent` in the one form that is stored and sent on: 55 characters of hex digits and hyphens.
 * Undefined if it is not valid, as the standard then asks for a new trace rather than for an error.
 */
export function readTraceparent(text: string | undefined): string | undefined {
  const [, version, traceId, spanId, flags, more] = TRACEPARENT.exec(text?.trim() ?? '') ?? [];
  return version === undefined || (version === '00' && more) ? undefined : `00-${traceId}-${spanId}-${flags}`;
}

/** Of a value that `readTraceparent` gave. */
export function traceIdOf(traceparent: string | null | undefined): string | undefined {
  return traceparent?.slice(3, 35);
}

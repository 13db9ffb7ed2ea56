type HeaderValue = string | readonly string[] | undefined;

/** Milliseconds that a `Retry-After` header asks for, or null when it is absent or unreadable. */
export function parseRetryAfter(headers: Record<string, HeaderValue>, nowMs: number): number | null {
  const value = first(headers['retry-after']);
  if (/^\d+(\.\d+)?$/.test(value)) return Math.min(Math.ceil(Number(value) * 1000), Number.MAX_SAFE_INTEGER);
  const until = parseHttpDate(value);
  // Measured against the receiver's own clock where it gives one, so that a wrong clock cancels out.
  return until === null ? null : Math.max(0, until - (parseHttpDate(first(headers.date)) ?? nowMs));
}

function first(value: HeaderValue): string {
  return ((typeof value === 'string' ? value : value?.[0]) ?? '').trim();
}

/** Every form of HTTP date starts with a weekday and is in GMT, though one does not say so. */
function parseHttpDate(text: string): number | null {
  if (!/^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/.test(text)) return null;
  const time = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(time) ? null : time;
}

export type ParsedTime = { ok: true; time: Date } | { ok: false; reason: string };

const EXAMPLE = '2025-01-15T10:30:02Z';
const ISO_TIME =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?(Z|([+-])(\d\d)(?::?(\d\d))?)?)?$/i;

function refuse(reason: string): ParsedTime {
  return { ok: false, reason };
}

/** Reads ISO 8601 / RFC 3339, to the millisecond. With `allowDate`, a day alone is its midnight in UTC. */
export function parseTime(input: string, { allowDate = false }: { allowDate?: boolean } = {}): ParsedTime {
  const text = input.trim();
  if (/^[+-]?\d+(\.\d+)?$/.test(text)) {
    return refuse(`is a bare number, which is ambiguous (seconds or milliseconds?); write it like ${EXAMPLE}`);
  }
  const match = ISO_TIME.exec(text);
  if (!match) {
    return /:\d\d([.,]\d+)? \d\d:?\d\d$/.test(text)
      ? refuse('has a space where the "+" of its offset belongs; in a URL, write "+" as %2B')
      : refuse(`must be an ISO 8601 time, like ${EXAMPLE}`);
  }
  const part = (index: number): number => Number(match[index] ?? 0);
  const isDay = match[4] === undefined;
  if (match[8] === undefined && !(isDay && allowDate)) {
    return refuse(`has no time zone, so it is ambiguous; end it with Z or an offset, like ${EXAMPLE}`);
  }
  const time = new Date(0);
  time.setUTCFullYear(part(1), part(2) - 1, part(3));
  const exists = time.getUTCMonth() === part(2) - 1 && part(4) < 24 && part(5) < 60 && part(6) <= 60;
  if (!exists || part(10) > 23 || part(11) > 59) return refuse('is not a date and time that exists');
  const offset = (match[9] === '-' ? -1 : 1) * (part(10) * 60 + part(11));
  const milliseconds = Number((match[7] ?? '').slice(0, 3).padEnd(3, '0'));
  // A leap second has no Date of its own: it counts as the second before it.
  time.setUTCHours(part(4), part(5) - offset, Math.min(part(6), 59), milliseconds);
  const year = time.getUTCFullYear();
  return year >= 1 && year <= 9999 ? { ok: true, time } : refuse('must lie in the years 0001 to 9999');
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds, from text such as `250ms`, `30s` or `1.5h`; null if it is no duration. */
export function parseDuration(text: string): number | null {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text.trim()) ?? [];
  const unitMs = UNIT_MS[unit];
  return unitMs === undefined ? null : Math.round(Number(amount) * unitMs);
}

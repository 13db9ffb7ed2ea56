import { parseTime } from '#platform/pure';

const EARLIEST = Date.UTC(2000, 0, 1);

/** An earlier time is one that was never set, such as Go's zero time or 1970, or is seconds taken for milliseconds. */
export function isPlausibleTime(time: Date | null | undefined): time is Date {
  return (time?.getTime() ?? 0) >= EARLIEST;
}

export function parseTimestamp(text: string): ReturnType<typeof parseTime> {
  const parsed = parseTime(text);
  if (!parsed.ok || isPlausibleTime(parsed.time)) return parsed;
  return { ok: false, reason: 'is before the year 2000, as a time that was never set is; set it, or leave it out' };
}

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function formatCount(count: number): string {
  return count.toLocaleString();
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Only a rate of exactly 1 reads 100%, and only 0 reads 0%. */
export function formatRate(rate: number | null): string {
  if (rate === null) return '–';
  const shown = rate === 0 || rate === 1 ? rate : Math.min(Math.max(rate, 0.001), 0.999);
  return shown.toLocaleString(undefined, { style: 'percent', maximumFractionDigits: 1 });
}

export function formatLatency(ms: number | null): string {
  if (ms === null) return '–';
  if (Math.round(ms) < SECOND) return `${Math.round(ms)} ms`;
  return `${(ms / SECOND).toLocaleString(undefined, { maximumFractionDigits: 1 })} s`;
}

const UNITS = [
  { name: 'd', ms: DAY },
  { name: 'h', ms: HOUR },
  { name: 'min', ms: MINUTE },
  { name: 's', ms: SECOND },
];

/** A wait in its two largest units, such as `4 min 12 s`. */
export function formatWait(ms: number): string {
  let left = Math.max(1, Math.ceil(ms / SECOND)) * SECOND;
  const first = UNITS.findIndex((unit) => left >= unit.ms);
  const parts: string[] = [];
  for (const unit of UNITS.slice(first, first + 2)) {
    if (left >= unit.ms) parts.push(`${Math.floor(left / unit.ms)} ${unit.name}`);
    left %= unit.ms;
  }
  return parts.join(' ');
}

export function formatLocalTime(time: Date, toMinute = false): string {
  return time.toLocaleString(undefined, {
    year: time.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    second: toMinute ? undefined : '2-digit',
  });
}

export function formatUtc(time: Date): string {
  return time.toISOString().replace('T', ' ').replace('Z', ' UTC');
}

/** For tables, where every character counts. Plain `http://` stays, as it is worth noticing. */
export function shortUrl(url: string): string {
  return url.replace(/^https:\/\//, '');
}

/** The API's reasons are clauses; on a page they stand alone. */
export function sentence(clause: string): string {
  const text = clause.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** A local date and time as two fields hold them: `2026-03-01` and `14:30`. Either may be empty. */
export interface Moment {
  date: string;
  time: string;
}

/** A date without a time means the whole day: its first moment as a `start`, and the next day's as an `end`. */
export type Edge = 'start' | 'end';

const pad = (part: number): string => String(part).padStart(2, '0');

/** Undefined for what is not a time, and for the years that a field passes through while one is typed. */
export function toIso(text: string | undefined): string | undefined {
  const time = new Date(text ?? '');
  return time.getFullYear() >= 1970 && time.getFullYear() <= 9999 ? time.toISOString() : undefined;
}

export function momentToIso({ date, time }: Moment, edge: Edge): string | undefined {
  return toIso(`${date}T${time || (edge === 'start' ? '00:00' : '24:00')}`);
}

export function isoToMoment(iso: string | undefined, edge: Edge): Moment {
  if (iso === undefined) return { date: '', time: '' };
  const at = new Date(iso);
  const time = `${pad(at.getHours())}:${pad(at.getMinutes())}`;
  if (time !== '00:00') return { date: localDate(at), time };
  if (edge === 'end') at.setDate(at.getDate() - 1);
  return { date: localDate(at), time: '' };
}

function localDate(at: Date): string {
  return `${at.getFullYear()}-${pad(at.getMonth() + 1)}-${pad(at.getDate())}`;
}

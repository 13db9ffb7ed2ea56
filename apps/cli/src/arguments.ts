import { InvalidArgumentError } from 'commander';
import { TYPE_NAME } from '#event-types/pure';
import { parseDuration, parseTime } from '#platform/pure';

/** A commander parser for a whole number in a range. */
export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

/** A commander parser for an id. An unset shell variable must not turn into "no filter". */
export function id(text: string): string {
  if (/^\.{0,2}$/.test(text.trim())) throw new InvalidArgumentError('It must be an id.');
  return text.trim();
}

/** A commander parser for a duration. It gives whole seconds. */
export function seconds(text: string): number {
  const ms = text.trim() === '0' ? 0 : parseDuration(text);
  if (ms === null) throw new InvalidArgumentError('It must be a duration such as 30m, 12h or 7d, or 0.');
  return Math.ceil(ms / 1000);
}

/** A commander parser for a time, a day, or a duration that means "this long ago". It gives ISO 8601 in UTC. */
export function time(text: string): string {
  const agoMs = parseDuration(text);
  if (agoMs !== null) return new Date(Math.max(0, Date.now() - agoMs)).toISOString();
  const parsed = parseTime(text, { allowDate: true });
  if (parsed.ok) return parsed.time.toISOString();
  throw new InvalidArgumentError(`It ${parsed.reason}.`);
}

/** As `time`, but a duration means "this long from now". */
export function futureTime(text: string): string {
  const aheadMs = parseDuration(text);
  if (aheadMs === null) return time(text);
  const then = new Date(Date.now() + aheadMs);
  if (then.getUTCFullYear() <= 9999) return then.toISOString();
  throw new InvalidArgumentError('It must lie before the year 10000.');
}

/** A commander parser for what may be given several times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function ids(text: string, earlier?: string[]): string[] {
  return repeated(id(text), earlier);
}

/** Whether there is such a type is for the server to say. */
export function eventType(text: string): string {
  if (TYPE_NAME.pattern.test(text.trim())) return text.trim();
  throw new InvalidArgumentError(`An event type ${TYPE_NAME.rule}.`);
}

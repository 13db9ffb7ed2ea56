import { InvalidArgumentError } from 'commander';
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

/** A commander parser for a time, a day, or a duration that means "this long ago". It gives ISO 8601 in UTC. */
export function time(text: string): string {
  const agoMs = parseDuration(text);
  if (agoMs !== null) return new Date(Math.max(0, Date.now() - agoMs)).toISOString();
  const parsed = parseTime(text, { allowDate: true });
  if (parsed.ok) return parsed.time.toISOString();
  throw new InvalidArgumentError(`It ${parsed.reason}.`);
}

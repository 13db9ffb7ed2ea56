import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { parseDuration, parseTime } from '../time.js';

/** How one kind of setting is written. `parse` gives undefined for text that is not of that kind. */
export interface Format<T> {
  mustBe: string;
  parse: (text: string) => T | undefined;
}

export const text: Format<string> = { mustBe: 'text', parse: (value) => value };

export function matching(pattern: RegExp, mustBe: string): Format<string> {
  return { mustBe, parse: (value) => (pattern.test(value) ? value : undefined) };
}

export function oneOf<const T extends string>(choices: readonly T[]): Format<T> {
  return {
    mustBe: `one of ${choices.join(', ')}`,
    parse: (value) => choices.find((choice) => choice === value.toLowerCase()),
  };
}

export const flag: Format<boolean> = {
  mustBe: 'true or false',
  parse: (value) => (/^(true|1|yes|on)$/i.test(value) ? true : /^(false|0|no|off)$/i.test(value) ? false : undefined),
};

export function integer(min: number, max: number): Format<number> {
  return {
    mustBe: `a whole number from ${min} to ${max}`,
    parse: (value) => (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max ? Number(value) : undefined),
  };
}

export function duration(longest: string): Format<number> {
  return {
    mustBe: `a duration from 1ms to ${longest}, with a unit (ms, s, m, h or d)`,
    parse: (value) => {
      const ms = parseDuration(value) ?? 0;
      return ms > 0 && ms <= (parseDuration(longest) ?? 0) ? ms : undefined;
    },
  };
}

/** `word` stands for "not at all", as leaving the setting out does. */
export function orWord<T>(word: string, format: Format<T>): Format<T | null> {
  return {
    mustBe: `"${word}" or ${format.mustBe}`,
    parse: (value) => (value.toLowerCase() === word ? null : format.parse(value)),
  };
}

export function listOf<T>(format: Format<T>, separator: RegExp = /,/): Format<T[]> {
  return {
    mustBe: `a comma-separated list, each item ${format.mustBe}`,
    parse: (value) => {
      const items = value.split(separator).map((item) => item.trim());
      const parsed = items.filter((item) => item !== '').map(format.parse);
      return parsed.length > 0 && parsed.every((item) => item !== undefined) ? parsed : undefined;
    },
  };
}

export const time: Format<Date> = {
  mustBe: 'an ISO 8601 time with a zone, like 2025-01-15T10:30:00Z',
  parse: (value) => {
    const parsed = parseTime(value, { allowDate: true });
    return parsed.ok ? parsed.time : undefined;
  },
};

export const key32: Format<Buffer> = {
  mustBe: '32 bytes in base64 (make one with: openssl rand -base64 32)',
  parse: (value) => (/^[\w+/-]{43}=?$/.test(value) ? Buffer.from(value, 'base64') : undefined),
};

/** A bare address is the network of that address alone. */
export const network: Format<string> = {
  mustBe: 'a network in CIDR form, like 10.0.0.0/8',
  parse: (value) => {
    const [, address = '', prefix] = /^([^/%]+)(?:\/(\d+))?$/.exec(value) ?? [];
    const bits = isIP(address) === 4 ? 32 : 128;
    return isIP(address) !== 0 && Number(prefix ?? bits) <= bits ? `${address}/${prefix ?? bits}` : undefined;
  },
};

export const httpUrl: Format<string> = {
  mustBe: 'an http or https URL',
  parse: (value) => (/^https?:\/\//i.test(value) && URL.canParse(value) ? value : undefined),
};

export const storeUrl: Format<string> = {
  mustBe: 's3://bucket/prefix, or file:///folder with an absolute path',
  parse: (value) =>
    /^(s3:\/\/[a-z0-9][a-z0-9.-]{1,62}(\/|$)|file:\/\/\/)[^?#]*$/.test(value)
      ? value.replace(/(?<=[^/])\/+$/, '')
      : undefined,
};

export const fileContent: Format<string> = {
  mustBe: 'the path of a readable file',
  parse: (path) => {
    try {
      return readFileSync(path, 'utf8');
    } catch {
      return undefined;
    }
  },
};

import type { Format } from './formats.js';

/** Where a Kafka record names its account when its value does not. */
export type AccountFrom = { in: 'key' } | { in: 'header'; name: string };

export const accountFrom: Format<AccountFrom> = {
  mustBe: '"key" or "header:<name>"',
  parse: (value) => {
    if (value.toLowerCase() === 'key') return { in: 'key' };
    const [, name] = /^header\s*:\s*(\S.*)$/i.exec(value) ?? [];
    return name === undefined ? undefined : { in: 'header', name };
  },
};

import { expect, it } from 'vitest';
import { parseRetryAfter } from './retry-after.js';

const now = Date.parse('2025-01-15T10:30:00Z');

it.each([
  ['120', 120_000],
  ['0.5', 500],
  [['7', '9'], 7000],
  ['9'.repeat(400), Number.MAX_SAFE_INTEGER],
  ['Wed, 15 Jan 2025 10:31:00 GMT', 60_000],
  ['Wednesday, 15-Jan-25 10:31:00 GMT', 60_000],
  ['Wed Jan 15 10:31:00 2025', 60_000],
  ['Wed, 15 Jan 2025 10:00:00 GMT', 0],
  ['-5', null],
  ['soon', null],
  [undefined, null],
])('reads Retry-After value %# as a wait', (value, expected) => {
  expect(parseRetryAfter({ 'retry-after': value }, now)).toBe(expected);
});

it("measures a date against the receiver's own clock", () => {
  const headers = { 'retry-after': 'Wed, 15 Jan 2025 12:00:30 GMT', date: 'Wed, 15 Jan 2025 12:00:00 GMT' };
  expect(parseRetryAfter(headers, now)).toBe(30_000);
});

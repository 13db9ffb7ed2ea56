import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantile, statsPeriod } from './stats-period.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const NOW = new Date('2025-01-15T10:30:00Z');

test('the default period is the 24 hours that end with the current minute', () => {
  expect(statsPeriod({}, NOW)).toMatchObject({
    since: Date.parse('2025-01-14T10:31:00Z'),
    until: Date.parse('2025-01-15T10:31:00Z'),
    interval: 'hour',
  });
});

test('any period is covered exactly once, by whole hours and a bounded number of minutes', () => {
  const length = fc.oneof(fc.nat(5 * HOUR), fc.nat(400 * 24 * HOUR));
  const property = fc.property(fc.nat(24 * HOUR), length, (offset, ms) => {
    const start = NOW.getTime() + offset;
    const { since, hoursFrom, hoursUntil, until } = statsPeriod(
      { since: new Date(start), until: new Date(start + ms) },
      NOW,
    );
    const bounds = [since, hoursFrom, hoursUntil, until];

    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    for (const rounding of [start - since, until - start - ms]) expect(Math.floor(rounding / MINUTE)).toBe(0);
    if (hoursFrom < hoursUntil) expect([hoursFrom % HOUR, hoursUntil % HOUR]).toEqual([0, 0]);
    expect(hoursFrom - since + until - hoursUntil).toBeLessThanOrEqual(3 * HOUR + 2 * MINUTE);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a quantile lies in the bucket that holds the true one', () => {
  const bounds = [10, 100, 1000];
  const bucketOf = (value: number) => bounds.findIndex((upTo) => value <= upTo);
  const durations = fc.array(fc.oneof(...bounds.map((max) => fc.nat(max))), { minLength: 1 });
  const property = fc.property(durations, fc.constantFrom(0.5, 0.9, 0.99), (values, fraction) => {
    const buckets = bounds.map((upTo, i) => ({ upTo, count: values.filter((value) => bucketOf(value) === i).length }));
    const exact = values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
    expect(bucketOf(quantile(fraction, buckets) ?? NaN)).toBe(bucketOf(exact));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(quantile(0.5, [{ upTo: 10, count: 0 }])).toBeNull();
});

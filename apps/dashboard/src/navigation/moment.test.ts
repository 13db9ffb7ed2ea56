import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isoToMoment, momentToIso } from './moment.js';

describe('a date and a time in two fields', () => {
  afterEach(() => vi.unstubAllEnvs());

  it('takes a date alone as the whole of that local day, also when the clocks change on it', () => {
    vi.stubEnv('TZ', 'America/Los_Angeles');
    const day = { date: '2026-03-08', time: '' };
    expect(momentToIso(day, 'start')).toBe('2026-03-08T08:00:00.000Z');
    expect(momentToIso(day, 'end')).toBe('2026-03-09T07:00:00.000Z');
  });

  it('gives nothing for a time alone, or a year that is still being typed', () => {
    expect(momentToIso({ date: '', time: '10:00' }, 'start')).toBeUndefined();
    expect(momentToIso({ date: '0202-03-08', time: '' }, 'start')).toBeUndefined();
  });

  it.each(['Pacific/Honolulu', 'Asia/Kolkata'])('shows the time that it was given, in %s', (zone) => {
    vi.stubEnv('TZ', zone);
    const halfHours = fc.integer({ min: 900_000, max: 1_100_000 }).map((n) => new Date(n * 1_800_000).toISOString());
    const property = fc.property(halfHours, fc.constantFrom('start', 'end'), (iso, edge) => {
      expect(momentToIso(isoToMoment(iso, edge), edge)).toBe(iso);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

import { describe, expect, it } from 'vitest';
import { DAY, formatLatency, formatRate, formatWait, HOUR, MINUTE, sentence } from './format.js';

describe('formatting', () => {
  it('never rounds a rate to all or nothing', () => {
    expect(formatRate(0.99999)).not.toBe(formatRate(1));
    expect(formatRate(0.00001)).not.toBe(formatRate(0));
  });

  it.each([
    [1, '1 s'],
    [59_001, '1 min'],
    [4 * MINUTE + 12_000, '4 min 12 s'],
    [2 * HOUR + 5000, '2 h'],
    [DAY - 1000, '23 h 59 min'],
    [7 * DAY + HOUR, '7 d 1 h'],
  ])('writes a wait of %i ms as %s', (ms, text) => {
    expect(formatWait(ms)).toBe(text);
  });

  it('changes to seconds before a latency would read 1000 ms', () => {
    expect([formatLatency(999.4), formatLatency(999.6)]).toEqual(['999 ms', '1 s']);
  });

  it('makes a sentence of a clause, and leaves the name of a field as it is spelt', () => {
    expect(sentence('must be an https URL')).toBe('Must be an https URL.');
    expect(sentence('webhook_url has no host.')).toBe('webhook_url has no host.');
  });
});

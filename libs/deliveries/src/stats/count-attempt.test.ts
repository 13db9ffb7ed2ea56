import { describe, expect, test } from 'vitest';
import { countAttempt } from './count-attempt.js';

const at = (time: string) => new Date(`2025-01-15T${time}Z`);

function count(type: string, recorded: string, data: object = {}) {
  const attempt = { number: 1, started_at: at('10:29:50').toISOString(), duration_ms: 9000, ...data };
  return countAttempt({ type, occurredAt: at(recorded), data: attempt } as any);
}

describe('an attempt counts', () => {
  test('as a first or a later one, by its outcome', () => {
    expect(count('AttemptSucceeded', '10:30:00')?.counter).toBe('first_attempts_succeeded');
    expect(count('AttemptFailed', '10:30:00', { number: 2 })?.counter).toBe('later_attempts_failed');
  });

  test('in the minute in which it ended, not that of its start or its recording', () => {
    expect(count('AttemptFailed', '10:30:01')?.minute).toBe(at('10:29').getTime());
    expect(count('AttemptFailed', '10:30:11', { duration_ms: 20_000 })?.minute).toBe(at('10:30').getTime());
  });

  test('no more than a minute before its recording, and never after it', () => {
    expect(count('AttemptFailed', '11:00:30')?.minute).toBe(at('10:59').getTime());
    expect(count('AttemptFailed', '10:29:59.999', { duration_ms: 10_001 })?.minute).toBe(at('10:29').getTime());
  });

  test('not at all if it was free or abandoned', () => {
    expect(count('AttemptFailed', '10:30:00', { free: true })).toBeNull();
    expect(count('AttemptAbandoned', '10:30:00')).toBeNull();
  });
});

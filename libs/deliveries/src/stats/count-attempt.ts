import type { DeliveryFact } from '../domain/events.js';

export const MINUTE_MS = 60_000;

/** A result that a database outage kept waiting for longer counts this long before it was recorded. */
export const LONGEST_RECORDING_DELAY_MS = MINUTE_MS;

export const ATTEMPT_COUNTERS = [
  'first_attempts_succeeded',
  'first_attempts_failed',
  'later_attempts_succeeded',
  'later_attempts_failed',
] as const;
export type AttemptCounter = (typeof ATTEMPT_COUNTERS)[number];

export function minuteOf(time: number): number {
  return Math.floor(time / MINUTE_MS) * MINUTE_MS;
}

/**
 * The one projection of attempts, used live and for every recount: the counter that an event adds one to, and the
 * minute in which the attempt ended. Free and abandoned attempts say nothing of the receiver, so they give null.
 */
export function countAttempt(
  event: DeliveryFact & { occurredAt: Date },
): { counter: AttemptCounter; minute: number } | null {
  if (event.type !== 'AttemptSucceeded' && (event.type !== 'AttemptFailed' || event.data.free)) return null;
  const { number, started_at, duration_ms } = event.data;
  const outcome = event.type === 'AttemptSucceeded' ? 'succeeded' : 'failed';
  // Kept close to the event's own time, so that a recount can find all the attempts of a minute by that time.
  const recorded = event.occurredAt.getTime();
  const ended = Math.max(Date.parse(started_at) + duration_ms, recorded - LONGEST_RECORDING_DELAY_MS);
  return {
    counter: `${number === 1 ? 'first' : 'later'}_attempts_${outcome}`,
    minute: minuteOf(Math.min(ended, recorded)),
  };
}

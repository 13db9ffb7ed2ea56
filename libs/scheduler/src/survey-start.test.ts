import { expect, it } from 'vitest';
import { SurveyStarts } from './survey-start.js';

const at = (seconds: number) => new Date(seconds * 1000);
const found = (now: number, ready: number | null = null) => ({
  now: at(now),
  oldest: { ready: ready === null ? null : at(ready), retries: null, leases: null },
  backlogsToCancel: false,
});

it('begins each kind of work a little before the oldest that the last survey found, or before that survey', () => {
  const starts = new SurveyStarts();
  expect(starts.next(0).ready).toEqual(at(0));
  starts.note(found(1000, 400), 0, 1);
  expect(starts.next(100)).toEqual({ ready: at(398), retries: at(998), leases: at(998) });
});

it.each([
  [1, 3000],
  [20, 19_980],
  [5000, 60_000],
])('after a survey of everything that took %d ms, makes the next %d ms later', (tookMs, pauseMs) => {
  const starts = new SurveyStarts();
  starts.next(0);
  starts.note(found(1000), 0, tookMs);
  expect(starts.next(pauseMs - 1).ready).toEqual(at(998));
  starts.note(found(1001), pauseMs - 1, 1);
  expect(starts.next(pauseMs).ready).toEqual(at(0));
});

it('surveys everything after a failure', () => {
  const starts = new SurveyStarts();
  starts.note(found(1000), 0, 1);
  starts.reset();
  expect(starts.next(1).leases).toEqual(at(0));
});

import { expect, test } from 'vitest';
import { decidePause, NOT_PAUSED, showPause } from './pause.js';

const now = new Date('2026-03-02T10:00:00Z');
const ranOut = { paused: true, paused_until: now, resumed_at: null };
const endedBySystem = { terms: null, actor: 'system' };

test('a pause is over at its `until`, before anything has recorded that', () => {
  expect(showPause(ranOut, new Date(now.getTime() - 1))).toEqual({ paused: true, paused_until: now });
  expect(showPause(ranOut, now)).toEqual({ paused: false, paused_until: null });
});

test('a call that comes after a pause has run out gets no credit for ending it', () => {
  const later = new Date(now.getTime() + 500);

  expect(decidePause(ranOut, { type: 'resume' }, 'key_1', later)).toEqual([endedBySystem]);
  expect(decidePause(ranOut, { type: 'pause', until: null }, 'key_1', later)).toEqual([
    endedBySystem,
    { terms: { until: null }, actor: 'key_1' },
  ]);
});

test('the service leaves alone a pause that was lengthened or ended since it looked', () => {
  for (const row of [
    { ...ranOut, paused_until: new Date(now.getTime() + 1) },
    { ...ranOut, paused_until: null },
    NOT_PAUSED,
  ]) {
    expect(decidePause(row, { type: 'end if over' }, 'system', now)).toEqual([]);
  }
});

import { expect, test } from 'vitest';
import { ClockOffset } from './clock-offset.js';

const HOURS_2 = 7_200_000;

/** The offsets after readings 5 s apart, each of which finds the database's clock that far ahead of the monotonic one. */
function offsetsAfter(...aheadMs: number[]) {
  const offset = new ClockOffset();
  return aheadMs.map((ahead, index) => {
    const sentAt = index * 5000;
    offset.correct({ sentAt, databaseTime: sentAt + ahead, answeredAt: sentAt });
    return offset.ms;
  });
}

test('drift is followed at once', () => {
  expect(offsetsAfter(100, 103, 98)).toEqual([100, 103, 98]);
});

test("a jump of the database's clock that one reading sees has no effect, however often it comes", () => {
  expect(offsetsAfter(100, HOURS_2, 100, HOURS_2, 100)).toEqual([100, 100, 100, 100, 100]);
});

test('a step that lasts is followed at the second reading, in either direction', () => {
  expect(offsetsAfter(100, HOURS_2, HOURS_2, 100, 100)).toEqual([100, 100, HOURS_2, HOURS_2, 100]);
});

test('a slow answer proves nothing', () => {
  const offset = new ClockOffset();
  offset.correct({ sentAt: 0, databaseTime: 100, answeredAt: 0 });
  offset.correct({ sentAt: 5000, databaseTime: 9100, answeredAt: 20_000 });
  expect(offset.ms).toBe(100);
});

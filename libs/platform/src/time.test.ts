import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDuration, parseTime } from './time.js';

it.each([
  ['2025-01-15T10:30:02Z', '2025-01-15T10:30:02.000Z'],
  [' 2025-01-15t10:30:02z ', '2025-01-15T10:30:02.000Z'],
  ['2025-01-15 12:30:02.999999999+02:00', '2025-01-15T10:30:02.999Z'],
  ['2025-01-15T05:00:02,5-0530', '2025-01-15T10:30:02.500Z'],
  ['2025-01-15 11:30:02+01', '2025-01-15T10:30:02.000Z'],
  ['20250115T103002Z', '2025-01-15T10:30:02.000Z'],
  ['2025-01-15T10:30Z', '2025-01-15T10:30:00.000Z'],
  ['2016-12-31T23:59:60Z', '2016-12-31T23:59:59.000Z'],
  ['0099-01-01T00:00:00Z', '0099-01-01T00:00:00.000Z'],
])('reads %j as %s', (text, iso) => {
  expect(parseTime(text)).toEqual({ ok: true, time: new Date(iso) });
});

it.each([
  ['2025-01-15T10:30:02', /no time zone/],
  ['2025-01-15', /no time zone/],
  ['1736937002', /seconds or milliseconds/],
  ['2025-01-15T10:30:02 02:00', /%2B/],
  ['2025-02-29T10:30:02Z', /exists/],
  ['2025-01-15T24:30:02Z', /exists/],
  ['0000-06-01T00:00:00Z', /0001 to 9999/],
  ['9999-12-31T23:59:59-01:00', /0001 to 9999/],
  ['15/01/2025', /ISO 8601/],
])('refuses %j and says why', (text, reason) => {
  expect(parseTime(text)).toEqual({ ok: false, reason: expect.stringMatching(reason) });
});

it('takes a day alone as its midnight in UTC where that is allowed', () => {
  expect(parseTime('2025-01-15', { allowDate: true })).toEqual({ ok: true, time: new Date('2025-01-15T00:00:00Z') });
});

it('finds the same instant in any offset', () => {
  const instants = fc.date({ min: new Date('0002-01-01Z'), max: new Date('9998-01-01Z'), noInvalidDate: true });
  fc.assert(
    fc.property(instants, fc.integer({ min: -1439, max: 1439 }), (time, minutes) => {
      const local = new Date(time.getTime() + minutes * 60_000).toISOString().slice(0, -1);
      const offset = (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
      expect(parseTime(local + offset)).toEqual({ ok: true, time });
    }),
    { seed: 3 },
  );
});

it('reads a duration only with its unit', () => {
  const texts = ['250ms', '30s', ' 5m', '1.5h', '2d', '30', '-1s', '1w'];
  expect(texts.map(parseDuration)).toEqual([250, 30_000, 300_000, 5_400_000, 172_800_000, null, null, null]);
});

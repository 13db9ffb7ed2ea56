import { expect, it } from 'vitest';
import { firstUuidAt, isId, newId, toUuid } from './ids.js';

it('makes ids that sort in the order made, inside the range of their millisecond', () => {
  const now = new Date('2025-01-15T10:30:02.120Z');
  const ids = Array.from({ length: 5000 }, () => newId('dlv', now));
  expect(new Set(ids).size).toBe(5000);
  expect(ids.toSorted()).toEqual(ids);
  expect(ids.every((id) => isId('dlv', id))).toBe(true);
  expect(toUuid(ids[0]) >= firstUuidAt(now)).toBe(true);
  expect(toUuid(ids[4999]) < firstUuidAt(new Date(now.getTime() + 1))).toBe(true);
});

it.each(['msg_' + 'a'.repeat(32), 'dlv_' + 'a'.repeat(33), 'dlv_' + 'g'.repeat(32), 'dlv_'])(
  'does not take %s for a delivery id',
  (text) => expect(isId('dlv', text)).toBe(false),
);

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Slots, type SlotOwner, type SlotUse } from './slots.js';

const lane = (accountId: string, origin = 'a'): SlotOwner => ({ accountId, destination: `${accountId} ${origin}` });
const many = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const total = (dealt: Map<unknown, number>) => [...dealt.values()].reduce((sum, count) => sum + count, 0);

/** Fills the lane's slots and ends every request that way; gives how many there were. */
function round(slots: Slots, owner: SlotOwner, use: SlotUse) {
  const count = total(slots.deal([owner]));
  for (let i = 0; i < count; i++) slots.give(owner, use);
  return count;
}

it('starts a destination with four slots, adds more as it answers, and stops at the limit', () => {
  const slots = new Slots(1000, 64);
  const counts = many(15, () => round(slots, lane('a'), 'answered'));
  expect(counts[0]).toBe(4);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts.at(-1)).toBe(64);
});

it('leaves a destination that times out one slot', () => {
  const slots = new Slots(1000, 64);
  many(15, () => round(slots, lane('a'), 'answered'));
  expect(many(3, () => round(slots, lane('a'), 'timed_out'))).toEqual([64, 1, 1]);
});

it('gives a quiet destination no slots to save up', () => {
  const slots = new Slots(1000, 64);
  for (let i = 0; i < 500; i++) {
    slots.take(lane('a'));
    slots.give(lane('a'), 'answered');
  }
  expect(total(slots.deal([lane('a')]))).toBe(4);
});

it('caps an account over all its destinations', () => {
  const slots = new Slots(1000, 64);
  expect(total(slots.deal(many(2000, (i) => lane('wide', `origin ${i}`))))).toBe(267);
  expect(total(slots.deal([lane('other')]))).toBe(4);
});

it('keeps slots for newcomers when a hundred accounts earn their full windows and then hang', () => {
  const slots = new Slots(1000, 64);
  const hung = many(100, (i) => lane(`hung ${i}`));
  for (const owner of hung) many(15, () => round(slots, owner, 'answered'));
  for (const owner of hung) slots.deal([owner]);
  expect(total(slots.deal(many(100, (i) => lane(`new ${i}`))))).toBe(100);
});

it('never passes a limit, and gets every slot back', () => {
  const step = fc.record({
    account: fc.nat(5),
    origin: fc.nat(2),
    use: fc.constantFrom<SlotUse | 'deal'>('deal', 'deal', 'answered', 'answered', 'timed_out', 'unsent'),
  });
  const limits = fc.integer({ min: 1, max: 40 });
  fc.assert(
    fc.property(limits, limits, fc.array(step, { maxLength: 200, size: 'max' }), (all, each, steps) => {
      const slots = new Slots(all, each);
      const held: SlotOwner[] = [];
      for (const { account, origin, use } of steps) {
        const owner = lane(`${account}`, `${origin}`);
        const idle = !held.some(({ accountId }) => accountId === owner.accountId) && held.length < all;
        if (use === 'deal') {
          const count = total(slots.deal([owner]));
          if (idle) expect(count).toBeGreaterThan(0);
          held.push(...many(count, () => owner));
        } else if (held.length > 0) slots.give(held.splice(account % held.length, 1)[0], use);
        expect(slots.free).toBe(all - held.length);
        expect(slots.free).toBeGreaterThanOrEqual(0);
        expect(held.filter(({ destination }) => destination === owner.destination).length).toBeLessThanOrEqual(each);
      }
    }),
    { seed: 11, numRuns: 100 },
  );
});

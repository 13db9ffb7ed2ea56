import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import type { Slot, SlotOwner } from './destination.js';
import { Evidence, type SlotUse } from './evidence.js';
import { Slots } from './slots.js';

const lane = (accountId: string, origin = 'a'): SlotOwner => ({ accountId, destination: `${accountId} ${origin}` });
const many = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

function setUp(total = 1000, perDestination = 64) {
  const clock = { now: 0 };
  const slots = new Slots({ total, perDestination, timeoutMs: 30_000 }, () => clock.now);
  /** Starts as many requests as these lanes can have now. */
  const fill = (...owners: SlotOwner[]) => {
    for (const owner of owners) slots.offer(owner, true);
    const taken = [...slots.deal().values()].flat();
    for (const owner of owners) slots.withdraw(owner);
    for (const slot of taken) slots.start(slot);
    return taken;
  };
  /** Fills the lane's slots and ends every request that way; gives how many there were. */
  const round = (owner: SlotOwner, use: SlotUse, tookMs = 0) => {
    const taken = fill(owner);
    clock.now += tookMs;
    for (const slot of taken) slots.release(slot, use);
    return taken.length;
  };
  return { clock, slots, fill, round };
}

it('starts a destination with four slots, adds more as it answers, and stops at the limit', () => {
  const { round } = setUp();
  const counts = many(15, () => round(lane('a'), 'answered'));
  expect(counts[0]).toBe(4);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts.at(-1)).toBe(64);
});

it('leaves a destination that times out one slot', () => {
  const { round } = setUp();
  many(15, () => round(lane('a'), 'answered'));
  expect(many(3, () => round(lane('a'), 'timed_out'))).toEqual([64, 1, 1]);
});

it("keeps room for an account's endpoint, and for its origin that answers, beside any number that hang", () => {
  const { clock, fill, round } = setUp();
  const perRequest = (origin: string) => ({ ...lane('a', origin), isPerRequest: true });
  round(perRequest('answering'), 'answered');
  clock.now += 5000;
  fill(...many(600, (i) => perRequest(`hanging ${i}`)));

  expect(fill(perRequest('one more'))).toHaveLength(0);
  expect(fill(lane('a', 'endpoint'))).toHaveLength(4);
  expect(fill(perRequest('answering')).length).toBeGreaterThanOrEqual(4);
});

it('gives a quiet destination no slots to save up', () => {
  const { slots, fill } = setUp();
  for (let i = 0; i < 500; i++) slots.release(slots.takeAtOnce(lane('a'))!, 'answered');
  expect(fill(lane('a'))).toHaveLength(4);
});

it('takes an answer as evidence only while it is fresh', () => {
  const { clock, fill, round } = setUp();
  many(15, () => round(lane('a'), 'answered'));
  clock.now += 11_000;
  expect(fill(lane('a')).map((slot) => slot.standing)).toEqual(many(4, () => 'unknown'));
});

it.each([
  [100, 1000],
  [5000, 15_000],
])('counts a destination that answers in %i ms as hanging after %i ms of silence, until it answers', (usual, limit) => {
  const { clock, slots, fill, round } = setUp();
  round(lane('a'), 'answered', usual);
  const [first, ...others] = fill(lane('a'));
  clock.now += limit;
  expect(slots.usage().requests.hanging).toBe(0);
  clock.now += 1;
  expect(slots.usage().requests.hanging).toBe(others.length + 1);
  slots.release(first, 'answered');
  expect(slots.usage().requests).toEqual({ answering: others.length, unknown: 0, hanging: 0 });
});

it('does not take a destination to hang for one request that later ones overtook', () => {
  const { clock, slots, fill } = setUp();
  const [lost, ...others] = fill(lane('a'));
  clock.now += 29_000;
  for (const slot of others) slots.release(slot, 'answered');
  slots.release(lost, 'timed_out');
  expect(fill(lane('a'))[0].standing).toBe('answering');
});

it('caps an account over all its destinations', () => {
  const { fill } = setUp();
  expect(fill(...many(2000, (i) => lane('wide', `origin ${i}`)))).toHaveLength(267 + 1);
  expect(fill(lane('other'))).toHaveLength(4);
});

it('lets the lanes of one destination take turns', () => {
  const { slots } = setUp();
  for (const owner of [lane('a'), lane('a')]) slots.offer(owner, true);
  expect([...slots.deal().values()].map((taken) => taken.length)).toEqual([2, 2]);
});

it('gives a slot at once only within the window, and only if nobody who waits could use it', () => {
  const { slots } = setUp();
  expect(many(5, () => slots.takeAtOnce(lane('a')) !== null)).toEqual([true, true, true, true, false]);
  const waiting = lane('waiting');
  slots.offer(waiting, true);
  expect([slots.takeAtOnce(lane('b')), slots.takeAtOnce(lane('waiting'))]).toEqual([null, null]);
  slots.deal();
  expect(slots.takeAtOnce(lane('b'))).not.toBeNull();
});

it('gives a slot at once from the reserve to one that is answering, when others have filled the rest', () => {
  const { slots, round } = setUp();
  round(lane('steady'), 'answered');
  for (let i = 0; i < 5000; i++) slots.offer(lane(`hung ${i}`), true);
  slots.deal();
  expect(slots.takeAtOnce(lane('steady'))?.part).toBe('reserve');
  expect(slots.takeAtOnce(lane('new'))).toBeNull();
});

it('looks at no more lanes to deal a slot when 5,000 wait than when 1,000 do', () => {
  const looks = (waiting: number) => {
    const { clock, slots } = setUp();
    for (let i = 0; i < waiting; i++) slots.offer(lane(`${i}`), true);
    const held = [...slots.deal().values()].flat();
    const spy = vi.spyOn(Evidence.prototype, 'standing');
    for (const slot of held.slice(0, 100)) {
      clock.now++;
      slots.release(slot, 'answered');
      slots.deal();
    }
    const count = spy.mock.calls.length;
    spy.mockRestore();
    return count;
  };
  expect(looks(1000)).toBeGreaterThan(0);
  expect(looks(5000)).toBeLessThanOrEqual(looks(1000));
});

it('never passes a limit, leaves no lane waiting for ever, and gets every slot back', () => {
  const step = fc.record({
    index: fc.nat(17),
    waitMs: fc.constantFrom(0, 0, 0, 50, 2000, 31_000),
    act: fc.constantFrom(
      'offer',
      'offer',
      'withdraw',
      'at once',
      'answered',
      'answered',
      'timed_out',
      'other',
      'unsent',
    ),
  });
  const limits = fc.oneof(fc.constantFrom(1, 2, 5), fc.integer({ min: 1, max: 40 }));
  fc.assert(
    fc.property(limits, limits, fc.array(step, { maxLength: 200, size: 'max' }), (all, each, steps) => {
      const { clock, slots } = setUp(all, each);
      const lanes = many(18, (i) => lane(`${i % 4}`, `${i % 3}`));
      const offered = new Set<SlotOwner>();
      const held: Slot[] = [];
      const deal = () => {
        const dealt = slots.deal();
        for (const [owner, taken] of dealt) {
          expect(offered.has(owner)).toBe(true);
          for (const slot of taken) slots.start(slot);
          held.push(...taken);
        }
        return dealt;
      };
      for (const { index, waitMs, act } of steps) {
        const owner = lanes[index];
        clock.now += waitMs;
        if (act === 'offer') slots.offer(owner, offered.add(owner).size % 2 === 0);
        else if (act === 'withdraw') {
          offered.delete(owner);
          slots.withdraw(owner);
        } else if (act === 'at once') held.push(...[slots.takeAtOnce(owner)].filter((slot) => slot !== null));
        else if (held.length > 0) slots.release(held.splice(index % held.length, 1)[0], act);
        deal();
        expect(held.length).toBeLessThanOrEqual(all);
        if (offered.size > 0) expect(held.length).toBeGreaterThan(0);
        const most = Math.max(...held.map((a) => held.filter((b) => a.destination.key === b.destination.key).length));
        expect(most).toBeLessThanOrEqual(each);
      }
      for (let turn = 0; turn < 2000 && held.length > 0; turn++) {
        slots.release(held.shift()!, 'timed_out');
        for (const owner of deal().keys()) if (offered.delete(owner)) slots.withdraw(owner);
      }
      expect(offered.size).toBe(0);
      expect(Object.values(slots.usage().parts).map((part) => part.held)).toEqual([0, 0, 0]);
    }),
    { seed: 11, numRuns: 200 },
  );
});

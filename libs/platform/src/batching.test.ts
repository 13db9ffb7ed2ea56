import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Batcher } from './batcher.js';
import { halving } from './halving.js';

it('joins waiting calls up to the size, never splits one, and gives each its own results', async () => {
  const batches: number[][] = [];
  const batcher = new Batcher({ size: 4, concurrency: 1 }, async (items: number[]) => {
    batches.push(items);
    return items.map((item) => -item);
  });
  const calls = [[1], [2, 3], [4, 5], [6, 7, 8, 9, 10], [11]];
  expect(await Promise.all(calls.map((call) => batcher.add(call)))).toEqual(calls.map((call) => call.map((n) => -n)));
  expect(batches).toEqual([[1, 2, 3], [4, 5], [6, 7, 8, 9, 10], [11]]);
  expect(batcher.itemsWaiting).toBe(0);
});

it('fails the calls of a failed batch, and goes on with the next', async () => {
  const batcher = new Batcher({ size: 1, concurrency: 1 }, async (items: string[]) => {
    if (items.includes('bad')) throw new Error('down');
    return items;
  });
  const results = await Promise.allSettled([batcher.add(['bad']), batcher.add(['good'])]);
  expect(results).toMatchObject([{ reason: { message: 'down' } }, { value: ['good'] }]);
});

const refusing = (error: Error) => ({
  work: async (items: number[]) => (items.some((item) => item < 0) ? Promise.reject(error) : items.map(String)),
  isCausedByItems: (thrown: unknown) => thrown instanceof RangeError,
  setAside: () => 'aside',
});

it('sets aside exactly the bad items, wherever they stand', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -2, max: 20 }), { maxLength: 40 }), async (items) => {
      const expected = items.map((item) => (item < 0 ? 'aside' : String(item)));
      expect(await halving(items, refusing(new RangeError()))).toEqual(expected);
    }),
    { seed: 5 },
  );
});

it('sets nothing aside for an outage', async () => {
  await expect(halving([1, -1], refusing(new Error('down')))).rejects.toThrow('down');
});

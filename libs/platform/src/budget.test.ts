import { afterEach, expect, test, vi } from 'vitest';
import { UnavailableError } from './errors.js';
import { Budget } from './budget.js';

afterEach(() => vi.useRealTimers());

function start(budget: Budget, bytes: number) {
  const request = { running: false, finish: () => {}, fail: () => {}, outcome: Promise.resolve<unknown>(null) };
  const work = () =>
    new Promise<string>((resolve, reject) => {
      Object.assign(request, { running: true, finish: () => resolve('done'), fail: () => reject(new Error('failed')) });
    });
  request.outcome = budget.spend(bytes, work).catch((error: unknown) => error);
  return request;
}

test('a request waits for room, and a smaller one behind it does not overtake it', async () => {
  vi.useFakeTimers();
  const budget = new Budget(10, 1000);
  const requests = [6, 6, 1].map((bytes) => start(budget, bytes));
  await vi.advanceTimersByTimeAsync(0);
  expect(requests.map(({ running }) => running)).toEqual([true, false, false]);

  requests[0].fail();
  await vi.advanceTimersByTimeAsync(0);
  expect(requests.map(({ running }) => running)).toEqual([true, true, true]);
});

test('a request that waits too long is told to come back, and makes way for those behind it', async () => {
  vi.useFakeTimers();
  const budget = new Budget(10, 1000);
  start(budget, 6);
  const large = start(budget, 6);
  await vi.advanceTimersByTimeAsync(500);
  const small = start(budget, 4);
  await vi.advanceTimersByTimeAsync(500);

  expect(await large.outcome).toBeInstanceOf(UnavailableError);
  expect([large.running, small.running]).toEqual([false, true]);
});

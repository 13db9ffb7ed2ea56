import { expect, test, vi } from 'vitest';
import { UnavailableError } from '../errors.js';
import { Task } from './task.js';

function taskOf(declaration, lease = null) {
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  return { task: new Task({ name: 'work', ...declaration }, log, lease), log };
}

test('a run takes steps while there is more to do, and two runs never overlap', async () => {
  let steps = 0;
  const { task } = taskOf({ step: async () => ++steps < 3 });
  await Promise.all([task.run(), task.run()]);
  expect(steps).toBe(3);
});

test('waking does nothing while there is no work, while it rests, or once it is stopped', async () => {
  const step = vi.fn(async () => ({ restMs: 60_000 }));
  let hasWork = false;
  const { task } = taskOf({ when: () => hasWork, step });
  task.wake();
  expect(step).not.toHaveBeenCalled();

  hasWork = true;
  await task.run();
  task.wake();
  await task.stop();
  task.wake();
  expect(step).toHaveBeenCalledTimes(1);
});

test('a fault is logged each time and counts as failing; an outage is logged once and does not', async () => {
  const errors = [new UnavailableError(), new UnavailableError(), new Error(), new Error()];
  const { task, log } = taskOf({ step: async () => errors.length > 0 && Promise.reject(errors.shift()) });
  const failing = [];
  for (let runs = 0; runs < 5; runs++) failing.push(await task.run().then(() => task.isFailing));

  expect(failing).toEqual([false, false, true, true, false]);
  expect([log.warn, log.error, log.info].map(({ mock }) => mock.calls.length)).toEqual([1, 2, 1]);
});

test('a stop ends an endless run, and then takes one last step if that was asked for', async () => {
  const stopped = [];
  const { task } = taskOf({ runsAtStop: true, timeShare: 0.5, step: async (stop) => stopped.push(stop.aborted) > 0 });
  task.wake();
  await Promise.all([task.stop(), task.stop()]);
  expect(stopped).toEqual([false, true]);
});

test('an exclusive task steps only with the lease, and gives it back at the stop', async () => {
  const lease = { take: vi.fn().mockResolvedValueOnce(false).mockResolvedValue(true), release: vi.fn() };
  const step = vi.fn(async () => undefined);
  const { task } = taskOf({ step }, lease);
  await task.run();
  await task.run();
  await task.stop();
  expect([step, lease.release].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
});

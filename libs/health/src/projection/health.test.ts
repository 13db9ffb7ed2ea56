import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awaitsSuccess, nextHealth, WELL, type Health, type Signal } from './health.js';

const DAY = 86_400;
const failure = { error: 'http_status', message: 'It answered 500.', statusCode: 500 } as const;
const time = (second: number): Date => new Date(second * 1000);

/** Signals come a second apart. A number lets that many seconds pass. */
function follow(steps: (Signal['kind'] | number)[], fields = {}): { health: Health; alerts: string[] } {
  let [health, second] = [WELL, 0];
  const alerts = steps.flatMap((kind) => {
    if (typeof kind === 'number') {
      second += kind;
      return [];
    }
    const at = time(second++);
    const step = nextHealth(health, { kind, at, failure, retryAt: null, byService: false, ...fields });
    health = step.health;
    return step.alert ?? [];
  });
  return { health, alerts };
}

test('failures that a retry cures are told to nobody', () => {
  expect(follow(['failed', 'failed', 'succeeded'])).toEqual({ health: WELL, alerts: [] });
});

test.each(['succeeded', 'new URL', 'enabled'] as const)('a streak runs from the first failure after "%s"', (kind) => {
  const streak = { since: time(2), lastAt: time(3), exhausted: false, last: failure };
  expect(follow(['exhausted', kind, 'failed', 'failed']).health.streak).toEqual(streak);
});

test('after a fresh start, both a recovery and failing anew are told', () => {
  expect(follow(['exhausted', 'new URL', 'succeeded']).alerts).toEqual(['endpoint.failing', 'endpoint.recovered']);
  expect(follow(['exhausted', 'new URL', 'exhausted']).alerts).toEqual(['endpoint.failing', 'endpoint.failing']);
});

test('a recovery is told after the service disabled the endpoint, and not after its owner did', () => {
  expect(follow(['disabled', 'enabled', 'succeeded'], { byService: true }).alerts).toEqual(['endpoint.recovered']);
  expect(follow(['disabled', 'enabled', 'succeeded']).alerts).toEqual([]);
});

test('whatever the attempts, alerts alternate, and the last one is true', () => {
  const attempts = fc.array(fc.constantFrom('succeeded', 'failed', 'exhausted'), { maxLength: 30 });
  fc.assert(
    fc.property(attempts, (kinds) => {
      const { alerts } = follow(kinds);
      expect(alerts).toEqual(alerts.map((_, i) => (i % 2 === 0 ? 'endpoint.failing' : 'endpoint.recovered')));
      expect(alerts.length % 2 === 1).toBe(kinds.lastIndexOf('exhausted') > kinds.lastIndexOf('succeeded'));
    }),
    { seed: 7 },
  );
});

test('a success that is not sought would have changed nothing', () => {
  const kinds = fc.constantFrom('succeeded', 'failed', 'exhausted', 'new URL', 'disabled', 'enabled');
  fc.assert(
    fc.property(fc.array(kinds, { maxLength: 12 }), fc.boolean(), (steps, byService) => {
      const before = follow(steps, { byService });
      fc.pre(!before.health.disabled && !awaitsSuccess(before.health));
      expect(follow([...steps, 'succeeded'], { byService })).toEqual(before);
    }),
    { seed: 7 },
  );
});

test('failures at an origin are forgotten a day after the last attempt that was to come', () => {
  const since = (gap: number, retryAt: Date | null) =>
    follow(['origin failed', gap, 'origin failed'], { retryAt }).health.streak?.since;
  expect(since(DAY - 2, null)).toEqual(time(0));
  expect(since(DAY, null)).toEqual(time(DAY + 1));
  expect(since(3 * DAY, time(3 * DAY))).toEqual(time(0));
});

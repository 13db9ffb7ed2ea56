import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextHealth, WELL, type Health, type SignalKind } from './health.js';

function follow(kinds: SignalKind[]): { health: Health; alerts: string[] } {
  let health = WELL;
  const alerts = kinds.flatMap((kind, second) => {
    const step = nextHealth(health, kind, new Date(second * 1000));
    health = step.health;
    return step.alert ?? [];
  });
  return { health, alerts };
}

test('failures that a retry cures are told to nobody', () => {
  expect(follow(['failed', 'failed', 'succeeded'])).toEqual({ health: WELL, alerts: [] });
});

test('a streak runs from the first failure after the last success or fresh start', () => {
  const streak = { since: new Date(2000), lastAt: new Date(3000), exhausted: false };
  expect(follow(['exhausted', 'succeeded', 'failed', 'failed']).health.streak).toEqual(streak);
  expect(follow(['exhausted', 'restarted', 'failed', 'failed']).health.streak).toEqual(streak);
});

test('after a fresh start, both a recovery and failing anew are told', () => {
  expect(follow(['exhausted', 'restarted', 'succeeded']).alerts).toEqual(['endpoint.failing', 'endpoint.recovered']);
  expect(follow(['exhausted', 'restarted', 'exhausted']).alerts).toEqual(['endpoint.failing', 'endpoint.failing']);
});

test('whatever the attempts, alerts alternate, and the last one is true', () => {
  const attempts = fc.array(fc.constantFrom<SignalKind>('succeeded', 'failed', 'exhausted'), { maxLength: 30 });
  fc.assert(
    fc.property(attempts, (kinds) => {
      const { alerts } = follow(kinds);
      expect(alerts).toEqual(alerts.map((_, i) => (i % 2 === 0 ? 'endpoint.failing' : 'endpoint.recovered')));
      expect(alerts.length % 2 === 1).toBe(kinds.lastIndexOf('exhausted') > kinds.lastIndexOf('succeeded'));
    }),
    { seed: 7 },
  );
});

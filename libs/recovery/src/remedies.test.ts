import { describe, expect, test } from 'vitest';
import { evolve } from '#deliveries/pure';
import { chooseRemedy } from './choose-remedy.js';

const FACTS = {
  waits: { type: 'AttemptFailed', data: { number: 1, trigger: 'automatic', next_attempt_at: '2025-01-16T00:00:00Z' } },
  fails: { type: 'AttemptFailed', data: { number: 1, trigger: 'automatic', next_attempt_at: null } },
  succeeds: { type: 'AttemptSucceeded', data: { number: 1, trigger: 'automatic' } },
  retried: { type: 'RetryRequested', data: { after_attempt: 1 } },
  'retry fails': { type: 'AttemptFailed', data: { number: 2, trigger: 'manual', next_attempt_at: null } },
  cancelled: { type: 'DeliveryCancelled', data: { reason: 'requested' } },
  disabled: { type: 'DeliveryCancelled', data: { reason: 'endpoint_disabled' } },
};

/** The first delivery is the routed one; any other is a replay. */
function earlier(histories: (keyof typeof FACTS)[][]) {
  return histories.map((names, i) => {
    const requested = { type: 'DeliveryRequested', data: { source: i === 0 ? undefined : 'replay' } };
    const events: any[] = [requested, ...names.map((name) => FACTS[name])].map((fact) => ({
      ...fact,
      stream: `dlv_${i}`,
      occurredAt: new Date(0),
    }));
    return { delivery: events.reduce(evolve, null), events, inFlight: false };
  });
}

describe('the remedy for a message', () => {
  test.each<[string, (keyof typeof FACTS)[][], string]>([
    ['that had no delivery', [], 'new delivery'],
    ['that a disabling cancelled', [['waits', 'disabled']], 'new delivery'],
    ['that failed', [['fails']], 'dlv_0'],
    ['that failed twice', [['fails'], ['fails']], 'dlv_1'],
    ['that waits, and failed in a later delivery', [['waits'], ['fails']], 'dlv_0'],
    ['that arrived by a later delivery', [['fails'], ['succeeds']], 'none'],
    ['whose retry is due', [['fails', 'retried']], 'none'],
    ['whose new delivery is due', [['fails'], []], 'none'],
    ['that someone cancelled', [['waits', 'cancelled']], 'none'],
    ['whose retry someone cancelled', [['fails', 'retried', 'cancelled']], 'none'],
    ['that was cancelled and then retried', [['waits', 'cancelled', 'retried', 'retry fails']], 'new delivery'],
    ['that was cancelled and then resent', [['waits', 'cancelled'], ['fails']], 'dlv_1'],
  ])('%s', (_, histories, expected) => {
    const remedy = chooseRemedy(earlier(histories));
    expect(remedy.type === 'retry' ? remedy.deliveryId : remedy.type).toBe(expected);
  });
});

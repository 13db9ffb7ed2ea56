import { describe, expect, test } from 'vitest';
import { evolve, standingOf } from '#deliveries/pure';
import { bulkRetry, chooseAsOf, recovery, replay } from './remedies.js';

const attempt = (number, trigger) => ({ number, trigger });
const FACTS = {
  waits: { type: 'AttemptFailed', data: { ...attempt(1, 'automatic'), next_attempt_at: '2025-01-16T00:00:00Z' } },
  fails: { type: 'AttemptFailed', data: { ...attempt(1, 'automatic'), next_attempt_at: null } },
  succeeds: { type: 'AttemptSucceeded', data: attempt(1, 'automatic') },
  retried: { type: 'RetryRequested', data: { after_attempt: 1 } },
  'retry fails': { type: 'AttemptFailed', data: { ...attempt(2, 'manual'), next_attempt_at: null } },
  'retry succeeds': { type: 'AttemptSucceeded', data: attempt(2, 'manual') },
  cancelled: { type: 'DeliveryCancelled', data: { reason: 'requested' } },
  disabled: { type: 'DeliveryCancelled', data: { reason: 'endpoint_disabled' } },
};
type Histories = (keyof typeof FACTS)[][];

/** Each delivery begins at second 0, and its events follow a second apart. */
function journey(histories: Histories, more: object = {}) {
  const deliveries = histories.map((names, i) => {
    const requested = { type: 'DeliveryRequested', data: { endpoint_id: 'ep_1' } };
    const events: any[] = [requested, ...names.map((name) => FACTS[name])].map((fact, second) => ({
      ...fact,
      data: { ...fact.data, started_at: new Date(second * 1000 - 100).toISOString() },
      stream: `dlv_${i}`,
      occurredAt: new Date(second * 1000),
    }));
    return { delivery: events.reduce(evolve, null), events, inFlight: false };
  });
  return { deliveries, missed: false, dismissed: false, excused: false, ...more };
}

const named = (remedy) => remedy?.retry ?? remedy;
const NEW = 'new delivery';
const retryFailed = bulkRetry('failed', () => true);

test.each<[string, Histories, object, ...(string | null)[]]>([
  // The standing; then what recover, replay and a bulk retry of the failed do.
  ['was never sent', [], {}, 'not_owed', null, NEW, null],
  ['was missed', [], { missed: true }, 'owed', NEW, NEW, null],
  ['was missed and dismissed', [], { missed: true, dismissed: true }, 'withdrawn', null, null, null],
  ['waits', [['waits']], {}, 'waiting', 'dlv_0', null, null],
  ['a disabling cancelled', [['waits', 'disabled']], {}, 'owed', NEW, NEW, null],
  ['failed', [['fails']], {}, 'owed', 'dlv_0', NEW, 'dlv_0'],
  ['failed and is excused', [['fails']], { excused: true }, 'not_owed', null, null, null],
  ['failed twice', [['fails'], ['fails']], {}, 'owed', 'dlv_1', NEW, 'dlv_1'],
  ['failed, and waits in a later delivery', [['fails'], ['waits']], {}, 'waiting', 'dlv_1', null, null],
  ['arrived by a later delivery', [['fails'], ['succeeds']], {}, 'arrived', null, null, null],
  ['arrived by an earlier one', [['fails', 'retried', 'retry succeeds'], ['fails']], {}, 'arrived', null, null, null],
  ['arrived, and failed when sent again', [['succeeds'], ['fails']], {}, 'owed', 'dlv_1', NEW, 'dlv_1'],
  ['has a retry due', [['fails'], ['fails', 'retried']], {}, 'in_flight', null, null, null],
  ['has a retry of an earlier one due', [['fails', 'retried'], ['fails']], {}, 'owed', 'dlv_1', NEW, 'dlv_1'],
  ['has a new delivery due', [['fails'], []], {}, 'in_flight', null, null, null],
  ['someone cancelled', [['waits', 'cancelled']], {}, 'withdrawn', null, null, null],
  ['had its retry cancelled', [['fails', 'retried', 'cancelled']], {}, 'withdrawn', null, null, null],
  ['was cancelled, then retried', [['waits', 'cancelled', 'retried', 'retry fails']], {}, 'owed', NEW, NEW, null],
  ['was cancelled, then resent', [['waits', 'cancelled'], ['fails']], {}, 'owed', 'dlv_1', NEW, 'dlv_1'],
])('a message that %s', (_, histories, more, ...expected) => {
  const one = journey(histories, more);
  expect([standingOf(one), ...[recovery, replay, retryFailed].map((choose) => named(choose(one)))]).toEqual(expected);
});

describe('as of a dry run', () => {
  test.each<[string, Histories, number, boolean]>([
    ['what waited then and has failed since is sent', [['waits', 'fails']], 1500, true],
    ['what had not been tried then is not', [['fails']], 500, false],
    ['what was in flight then is not', [['waits', 'fails']], 1950, false],
    ['what has arrived since is not', [['waits', 'succeeds']], 1500, false],
    ['what somebody has sent again since is not', [['fails', 'retried', 'retry fails']], 1500, false],
  ])('%s', (_, histories, asOf, sent) => {
    expect(chooseAsOf(recovery, journey(histories), new Date(asOf)) !== null).toBe(sent);
  });
});

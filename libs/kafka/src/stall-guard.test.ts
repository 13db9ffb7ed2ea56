import { expect, it } from 'vitest';
import type { PartitionState } from './partition.js';
import { STALLED_AFTER_MS, STALLED_IN_BACKLOG_AFTER_MS, StallGuard, TRANSACTION_OPEN_FOR_MS } from './stall-guard.js';

function state(partition: number, committed: number | null, end: number | null, heldBack = 0): PartitionState {
  const offsets = {
    committed: committed === null ? null : BigInt(committed),
    log: end === null ? null : { start: 0n, end: BigInt(end), writtenEnd: BigInt(end + heldBack) },
  };
  return { topic: 't', partition, topicId: null, partitionCount: 2, committedMetadata: null, ...offsets };
}

const stalled = (reason: string) => [{ topic: 't', partition: 0, reason }];

it.each([null, 3])('names a partition with lag whose offset stays %s, until it moves', (offset) => {
  const guard = new StallGuard();

  expect(guard.observe([state(0, offset, 5)], 0)).toEqual([]);
  expect(guard.observe([state(0, offset, 6)], STALLED_AFTER_MS - 1)).toEqual([]);
  expect(guard.observe([state(0, offset, 7)], STALLED_AFTER_MS)).toEqual(stalled('no_progress'));
  expect(guard.observe([state(0, 4, 7)], STALLED_AFTER_MS + 1)).toEqual([]);
});

it('does not count the time in which a partition had nothing to read', () => {
  const guard = new StallGuard();
  guard.observe([state(0, 5, 5)], 0);

  expect(guard.observe([state(0, 5, 5)], 100_000)).toEqual([]);
  expect(guard.observe([state(0, 5, 6)], 200_000)).toEqual([]);
});

it('names a partition that stays without a leader, but not one that is changing its leader', () => {
  const guard = new StallGuard();
  guard.observe([state(0, 5, 5), state(1, 5, 5)], 0);

  expect(guard.observe([state(0, 5, null), state(1, 5, null)], 100_000)).toEqual([]);
  expect(guard.observe([state(0, 5, null), state(1, 5, 6)], 120_000)).toEqual(stalled('no_leader'));
});

it('lets a partition wait for its turn while another works off a backlog, though not for ever', () => {
  const guard = new StallGuard();
  guard.observe([state(0, 0, 9), state(1, 0, 900)], 0);

  expect(guard.observe([state(0, 0, 9), state(1, 100, 900)], STALLED_AFTER_MS)).toEqual([]);
  const late = guard.observe([state(0, 0, 9), state(1, 200, 900)], STALLED_IN_BACKLOG_AFTER_MS);
  expect(late).toEqual(stalled('no_progress'));
});

it('does not take steady traffic on another partition for a backlog', () => {
  const guard = new StallGuard();
  guard.observe([state(0, 0, 9), state(1, 90, 100)], 0);

  expect(guard.observe([state(0, 0, 9), state(1, 190, 200)], STALLED_AFTER_MS)).toEqual(stalled('no_progress'));
});

it('takes neither a commit that trails by a moment for a backlog, nor a slow backlog for a stall', () => {
  const [steady, slow] = [new StallGuard(), new StallGuard()];
  const found = { steady: [] as unknown[], slow: [] as unknown[] };

  for (let now = 0; now <= 30_000; now += 250) {
    found.steady = steady.observe([state(0, 0, 9), state(1, now, now + 400)], now);
    found.slow = slow.observe([state(0, 0, 9), state(1, Math.floor(now / 7000), 900)], now);
  }

  expect(found).toEqual({ steady: stalled('no_progress'), slow: [] });
});

it("lets a partition wait for its turn under a broker's quota", () => {
  const guard = new StallGuard();
  guard.observe([state(0, 0, 9)], 0, true);

  expect(guard.observe([state(0, 0, 9)], STALLED_AFTER_MS, true)).toEqual([]);
});

it('names a transaction that stays open, but not a series of short ones', () => {
  const guard = new StallGuard();
  guard.observe([state(0, 5, 5, 50), state(1, 5, 5, 50)], 0);

  expect(guard.observe([state(0, 5, 5, 60), state(1, 5, 5, 50)], TRANSACTION_OPEN_FOR_MS - 1)).toEqual([]);
  const late = guard.observe([state(0, 5, 5, 70), state(1, 55, 55, 50)], TRANSACTION_OPEN_FOR_MS);
  expect(late).toEqual(stalled('open_transaction'));
  expect(guard.observe([state(0, 5, 76)], TRANSACTION_OPEN_FOR_MS + 1)).toEqual([]);
});

import { expect, it } from 'vitest';
import type { PartitionState } from '../partition.js';
import type { PositionReport, SavedPosition } from '../gaps/find-gaps.js';
import { HeldPartitions } from './held-partitions.js';

const WHERE = { topic: 't', partition: 0 };

function seen(committed: bigint | null, end: bigint): PartitionState[] {
  return [
    {
      ...WHERE,
      topicId: 'id',
      partitionCount: 1,
      committed,
      committedMetadata: null,
      log: { start: 0n, end, writtenEnd: end },
    },
  ];
}

/** Another member has read up to offset 20 and saved that, and the brokers now say `now`. */
function holdPartition(now: PartitionState[]) {
  const saved: SavedPosition = { ...WHERE, topicId: 'id', nextOffset: 20n };
  const reports: PositionReport[] = [];
  const store = {
    recordRollback: async () => {},
    read: async () => [saved],
    save: async (more: PositionReport[]) => new Date(reports.push(...more)),
  };
  const partitions = new HeldPartitions(
    { pause() {}, resume() {}, seek() {}, async commitOffsets() {} },
    store,
    async () => now,
  );
  partitions.assign({ t: [0] });
  return { partitions, truncations: () => reports.filter(({ truncated }) => truncated).length };
}

it.each([
  ['has grown since', 25n, 0],
  ['still ends before the saved position', 10n, 1],
])('judges by a new survey after waiting for the database, when the log %s', async (_, end, expected) => {
  const { partitions, truncations } = holdPartition(seen(null, end));

  await partitions.beginReview()(seen(null, 10n));

  expect([partitions.isPaused(WHERE), truncations()]).toEqual([false, expected]);
});

it.each([
  ['is still in the group', async () => {}, 1],
  ['has been put out of the group', () => Promise.reject(new Error('unknown member')), 0],
])("takes a batch from before the group's offset for a cut log only as a member: it %s", async (_, check, expected) => {
  const { partitions, truncations } = holdPartition(seen(20n, 25n));
  await partitions.beginReview()(seen(20n, 25n));

  await Promise.allSettled([partitions.withBatch({ ...WHERE, firstOffset: () => '0' }, check, async () => {})]);

  expect(truncations()).toBe(expected);
});

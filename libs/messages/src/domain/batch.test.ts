import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countItems, evolveBatch, type Batch, type BatchFact, type BatchItem, type CountedAs } from './batch.js';

/** Feeds the items in these chunks, as separate commands would. */
function feed(chunks: BatchItem[][]) {
  let state: Batch | null = null;
  const jobs = new Map<string, CountedAs>();
  const completions: unknown[] = [];
  const record = (fact: BatchFact) =>
    evolveBatch(state, {
      stream: 'bat_1',
      version: 1,
      accountId: 'a',
      occurredAt: new Date(0),
      actor: 'system',
      ...fact,
    });
  for (const items of chunks) {
    const { counted, filled } = countItems('b', state, items, { jobs, urlIsUnusable: false });
    for (const { jobId, failed } of items) {
      if (failed !== null || !jobs.has(jobId)) jobs.set(jobId, failed ? 'failed' : 'completed');
    }
    if (counted) state = record({ type: 'BatchItemsCounted', data: counted });
    if (filled) state = record({ type: 'BatchCompleted', data: { batch_id: 'b', message_id: 'msg_done' } });
    if (filled) completions.push(filled);
  }
  return { state, completions };
}

const items: BatchItem[] = [
  { messageId: 'm1', jobId: 'j1', failed: true, batchSize: null, ownUrl: 'unusable' },
  { messageId: 'm2', jobId: 'j1', failed: false, batchSize: 2, ownUrl: 'usable' },
  { messageId: 'm3', jobId: 'j2', failed: true, batchSize: 9, ownUrl: 'usable' },
  { messageId: 'm4', jobId: 'j3', failed: false, batchSize: 1, ownUrl: null },
  { messageId: 'm5', jobId: 'j2', failed: false, batchSize: 1, ownUrl: null },
];

it("lets the first size and usable URL stand, and each job's latest report until the batch is full", () => {
  const { state, completions } = feed([items]);
  expect(completions).toEqual([{ by: items[2], size: 2, completedItems: 1, failedItems: 1, urlMessageId: 'm2' }]);
  expect(state).toMatchObject({ size: 2, completedItems: 2, failedItems: 1 });
});

it('moves no job of which history does not say how it was counted', () => {
  const earlier = { jobs: new Map([['j2', 'unknown' as const]]), urlIsUnusable: false };
  expect(countItems('b', null, items.slice(4), earlier).counted).toMatchObject({ completed: 0, failed: 0 });
});

it('gives the same tally and at most one completion, however the items are split into commands', () => {
  const item = fc.record({
    messageId: fc.uuid(),
    jobId: fc.constantFrom('1', '2', '3', '4', '5'),
    failed: fc.option(fc.boolean()),
    batchSize: fc.option(fc.integer({ min: 1, max: 6 }), { freq: 2 }),
    ownUrl: fc.constantFrom('usable' as const, null),
  });
  fc.assert(
    fc.property(fc.array(fc.array(item, { maxLength: 4 })), (chunks) => {
      expect(feed(chunks)).toEqual(feed([chunks.flat()]));
      expect(feed(chunks).completions.length).toBeLessThanOrEqual(1);
    }),
    { seed: 13, numRuns: 300 },
  );
});

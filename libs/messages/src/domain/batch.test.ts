import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countItems, evolveBatch, type Batch, type BatchFact, type BatchItem } from './batch.js';

/** Feeds the items in these chunks, as separate commands would. */
function feed(chunks: BatchItem[][]) {
  let state: Batch | null = null;
  const jobs = new Set<string>();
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
    const { counted, filled } = countItems('b', state, items, jobs);
    items.forEach((item) => jobs.add(item.jobId));
    if (counted) state = record({ type: 'BatchItemsCounted', data: counted });
    if (filled) state = record({ type: 'BatchCompleted', data: { batch_id: 'b', message_id: 'msg_done' } });
    if (filled) completions.push(filled);
  }
  return { state, completions };
}

it("lets the first size, the first URL and each job's first outcome stand", () => {
  const items = [
    { messageId: 'm1', jobId: 'j1', failed: true, batchSize: null, hasOwnUrl: false },
    { messageId: 'm2', jobId: 'j1', failed: false, batchSize: 2, hasOwnUrl: true },
    { messageId: 'm3', jobId: 'j2', failed: false, batchSize: 9, hasOwnUrl: true },
    { messageId: 'm4', jobId: 'j3', failed: false, batchSize: 1, hasOwnUrl: false },
  ];
  const { state, completions } = feed([items]);
  expect(completions).toEqual([{ by: items[2], completed: 1, failed: 1, urlMessageId: 'm2' }]);
  expect(state).toMatchObject({ size: 2, completedItems: 2, failedItems: 1 });
});

it('gives the same tally and at most one completion, however the items are split into commands', () => {
  const item = fc.record({
    messageId: fc.uuid(),
    jobId: fc.constantFrom('1', '2', '3', '4', '5'),
    failed: fc.boolean(),
    batchSize: fc.option(fc.integer({ min: 1, max: 6 }), { freq: 2 }),
    hasOwnUrl: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(fc.array(item, { maxLength: 4 })), (chunks) => {
      expect(feed(chunks)).toEqual(feed([chunks.flat()]));
      expect(feed(chunks).completions.length).toBeLessThanOrEqual(1);
    }),
    { seed: 13, numRuns: 300 },
  );
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { abortedBatches, type AbortedTransaction } from './aborted-batches.js';

const step = fc.record({
  producerId: fc.constantFrom('1', '2', '3'),
  action: fc.constantFrom('write', 'write', 'write outside', 'commit', 'abort'),
});

it('shows exactly the committed records, wherever a fetch begins among interleaved transactions', () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), fc.nat(60), (steps, start) => {
      const closing = ['1', '2', '3'].map((producerId) => ({ producerId, action: 'commit' }));
      const open = new Map<string, number[]>();
      const visible: number[] = [];
      const transactions: AbortedTransaction[] = [];
      const batches: Parameters<typeof abortedBatches>[0][number][] = [];
      [...steps, ...closing].forEach(({ producerId, action }, offset) => {
        const written = open.get(producerId) ?? [];
        const isMarker = action === 'commit' || action === 'abort';
        if (action === 'write') open.set(producerId, [...written, offset]);
        if (action === 'write outside') visible.push(offset);
        if (action === 'commit') visible.push(...written);
        if (isMarker) open.delete(producerId);
        if (offset < start) return;
        if (action === 'abort' && written.length > 0) {
          transactions.push({ producerId, firstOffset: String(written[0]) });
        }
        const inTransaction = action !== 'write outside';
        batches.push({ lastOffset: BigInt(offset), isControl: isMarker, producerId, inTransaction });
      });

      const aborted = abortedBatches(batches, transactions);

      const shown = batches
        .filter((batch) => !batch.isControl && !aborted.has(batch))
        .map((batch) => Number(batch.lastOffset));
      expect(shown).toEqual(visible.filter((offset) => offset >= start).sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

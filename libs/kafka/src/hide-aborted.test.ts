import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hideAborted, type FetchedPartition } from './hide-aborted.js';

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
      const partition: FetchedPartition = { abortedTransactions: [], messages: [] };
      [...steps, ...closing].forEach(({ producerId, action }, offset) => {
        const written = open.get(producerId) ?? [];
        const isMarker = action === 'commit' || action === 'abort';
        if (action === 'write') open.set(producerId, [...written, offset]);
        if (action === 'write outside') visible.push(offset);
        if (action === 'commit') visible.push(...written);
        if (isMarker) open.delete(producerId);
        if (offset < start) return;
        if (action === 'abort' && written.length > 0) {
          partition.abortedTransactions.push({ producerId, firstOffset: String(written[0]) });
        }
        const batchContext = { producerId, inTransaction: action !== 'write outside' };
        partition.messages.push({ offset: String(offset), isControlRecord: isMarker, batchContext });
      });

      hideAborted(partition);

      const shown = partition.messages.filter((record) => !record.isControlRecord).map(({ offset }) => Number(offset));
      expect(shown).toEqual(visible.filter((offset) => offset >= start).sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findGaps, type PositionReport, type SavedPosition } from './find-gaps.js';

const saved: SavedPosition = { topic: 't', partition: 0, topicId: 'old', nextOffset: 20n };
const report: PositionReport = { ...saved, partitionCount: 1, start: 0n, truncated: false };

it('counts each deleted and unread offset in exactly one gap, however often and late it is reported', () => {
  const step = fc.record({ read: fc.nat(5), deleted: fc.nat(8), repeats: fc.nat(2) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      let position = { ...saved, nextOffset: 0n };
      let [next, start] = [0, 0];
      const [lost, recorded]: [number[], number[]] = [[], []];
      for (const { read, deleted, repeats } of steps) {
        next += read;
        start += deleted;
        const seen = { ...report, nextOffset: BigInt(next), start: BigInt(start) };
        while (next < start) lost.push(next++);
        for (let i = 0; i <= repeats; i++) {
          const found = findGaps(position, seen);
          position = found.position;
          for (const gap of found.gaps) {
            for (let offset = Number(gap.from_offset); offset <= Number(gap.to_offset); offset++) recorded.push(offset);
          }
        }
      }
      expect(recorded).toEqual(lost);
    }),
    { seed: 1 },
  );
});

it('finds no gap when the group was moved back before records that it had read, and that are gone', () => {
  expect(findGaps(saved, { ...report, nextOffset: 5n, start: 10n }).gaps).toEqual([]);
});

it('finds both gaps when a new topic has already lost its first records', () => {
  expect(findGaps(saved, { ...report, topicId: 'new', nextOffset: null, start: 4n })).toMatchObject({
    gaps: [
      { reason: 'topic_recreated', from_offset: '20', to_offset: null, resumed_at_offset: '4' },
      { reason: 'records_deleted', from_offset: '0', to_offset: '3', resumed_at_offset: '4' },
    ],
    position: { topicId: 'new', nextOffset: 4n },
  });
});

it('does not take a topic for a new one when the brokers begin or cease to give ids', () => {
  expect(findGaps({ ...saved, topicId: null }, report)).toEqual({ gaps: [], position: saved });
  expect(findGaps(saved, { ...report, topicId: null })).toEqual({ gaps: [], position: saved });
});

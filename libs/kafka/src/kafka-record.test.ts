import { expect, it } from 'vitest';
import { chunksOf, recordTime } from './kafka-record.js';

const sizes = (count: number, bytes: number): number[] =>
  [...chunksOf(Array(count).fill({ value: Buffer.alloc(bytes) }))].map((chunk) => chunk.length);

it('cuts small records into chunks by count', () => {
  expect(sizes(2001, 10)).toEqual([1000, 1000, 1]);
  expect(sizes(0, 10)).toEqual([]);
});

it('cuts large records into chunks by size, and never drops one that is larger than a chunk', () => {
  expect(sizes(9, 1 << 20)).toEqual([4, 4, 1]);
  expect(sizes(2, 5 << 20)).toEqual([1, 1]);
});

it.each(['-1', '0', '1736937002000000', '9223372036854775807'])('takes the record timestamp %s for no time', (text) => {
  expect(recordTime(text)).toBeNull();
});

import { expect, it } from 'vitest';
import { commitMetadata, firstToRead, lostOffsets, startingPoint } from './starting-point.js';

const WHERE = { topic: 't', partition: 0, topicId: 'id' };
const ours = (offset: bigint, topicId = 'id') => ({
  committed: offset,
  committedMetadata: commitMetadata(topicId, offset, new Date(7)),
});
const set = (offset: bigint | null) => ({ committed: offset, committedMetadata: '' });

it.each([
  ['both agree', 20n, ours(20n), 20n, null],
  ['a crash came between saving and committing', 20n, ours(15n), 15n, null],
  ['the database went back', 20n, ours(30n), 20n, ['20', '29']],
  ['it went back to before records that are deleted', 2n, ours(30n), 5n, ['2', '29']],
  ['it went back to before the first read', null, ours(30n), 5n, ['5', '29']],
  ['an operator moved the group forward, or format 2 committed', 20n, set(30n), 20n, null],
  ['a tool moved it forward and kept the metadata', 20n, { ...ours(20n), committed: 30n }, 20n, null],
  ['the offset is of an earlier topic of that name', 20n, ours(30n, 'old'), 20n, null],
  ['an operator moved it back', 20n, set(10n), 10n, null],
  ['an operator set it before the first read, or format 1 committed', null, set(30n), 30n, null],
  ["the group's offset has expired", 20n, set(null), 20n, null],
  ['it has expired, and the log was cut short', 60n, set(null), 5n, null],
])('reading starts at the right offset when %s', (_, position, group, first, lost) => {
  const saved = position === null ? undefined : { ...WHERE, nextOffset: position };
  const state = { ...WHERE, ...group, partitionCount: 1, log: { start: 5n, end: 50n, writtenEnd: 50n } };

  const found = lostOffsets(saved, state);

  expect(firstToRead(startingPoint(saved, state))).toBe(first);
  expect(found && [found.from_offset, found.to_offset]).toEqual(lost);
});

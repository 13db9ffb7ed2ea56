import { isAnotherTopic, type PositionReport, type SavedPosition } from '../gaps/find-gaps.js';
import { laterOffset, type LedPartition, type PartitionState } from '../partition.js';
import type { LostOffsets } from './position-store.js';

/**
 * The metadata of our commits, which says that the database held this position, and when. An operator's reset clears it, and
 * one that was copied to another offset or topic does not match.
 */
export function commitMetadata(topicId: string | null, offset: bigint, savedAt: Date): string {
  return `saved ${topicId ?? '-'} ${offset} ${savedAt.getTime()}`;
}

/** When the position of the group's offset was saved. Null unless the commit is ours. */
function timeOfOurCommit({ topicId, committed, committedMetadata }: PartitionState): Date | null {
  const savedAt = new Date(Number(committedMetadata?.split(' ').at(-1)));
  return committed !== null && committedMetadata === commitMetadata(topicId, committed, savedAt) ? savedAt : null;
}

/** Where reading begins: at the earlier of the saved position and the group's offset. Null is the start of the log. */
function earlierOfBoth(saved: SavedPosition | undefined, state: PartitionState): bigint | null {
  const { committed } = state;
  // With no position, an offset that an operator has set stands. One of ours speaks of records that are not here.
  if (!saved) return timeOfOurCommit(state) ? null : committed;
  if (isAnotherTopic(saved.topicId, state.topicId)) return null;
  return committed !== null && committed < saved.nextOffset ? committed : saved.nextOffset;
}

/** What to save of a partition before it is read. `firstToRead` gives the offset. */
export function startingPoint(saved: SavedPosition | undefined, state: LedPartition): PositionReport {
  const { topic, partition, topicId, partitionCount, committed, log } = state;
  const nextOffset = earlierOfBoth(saved, state);
  const truncated = committed === null && nextOffset !== null && nextOffset > log.end;
  return { topic, partition, topicId, partitionCount, nextOffset, start: log.start, truncated };
}

export function firstToRead({ start, nextOffset, truncated }: PositionReport): bigint {
  return truncated ? start : laterOffset(start, nextOffset);
}

/**
 * We commit an offset only after its position is saved, so one that is ahead shows that the database went back.
 * `state` must have been surveyed before `saved` was read.
 */
export function lostOffsets(saved: SavedPosition | undefined, state: LedPartition): LostOffsets | null {
  const { topic, partition, committed, log } = state;
  const from = earlierOfBoth(saved, state) ?? log.start;
  const savedAt = timeOfOurCommit(state);
  if (committed === null || !savedAt || committed <= from) return null;
  return { topic, partition, from_offset: String(from), to_offset: String(committed - 1n), savedAt };
}

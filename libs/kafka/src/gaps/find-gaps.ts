import type { IntakeGapDetected } from '../events.js';
import { laterOffset, type TopicPartition } from '../partition.js';

export type Gap = Omit<IntakeGapDetected['data'], 'group_id'>;

/** How far the group is known to have read a partition. */
export interface SavedPosition extends TopicPartition {
  topicId: string | null;
  nextOffset: bigint;
}

/** What the member that holds a partition sees of it. */
export interface PositionReport extends TopicPartition {
  topicId: string | null;
  partitionCount: number;
  /** Null when reading begins at `start`. */
  nextOffset: bigint | null;
  /** The first offset that can still be read. */
  start: bigint;
  /** The log was found to end before the group's offset, so reading begins again at `start`. */
  truncated: boolean;
}

export function isAnotherTopic(knownId: string | null, id: string | null): boolean {
  return knownId !== null && id !== null && knownId !== id;
}

function gap(where: TopicPartition, reason: Gap['reason'], from: bigint, resumedAt: bigint | null): Gap {
  return {
    topic: where.topic,
    partition: where.partition,
    reason,
    from_offset: String(from),
    to_offset: reason === 'records_deleted' && resumedAt !== null ? String(resumedAt - 1n) : null,
    resumed_at_offset: resumedAt === null ? null : String(resumedAt),
  };
}

/** For a partition that the new topic of that name does not have. */
export function gapOfRemovedPartition(saved: SavedPosition): Gap {
  return gap(saved, 'topic_recreated', saved.nextOffset, null);
}

/** What was lost between the saved position and the report, and the position to save in its place. */
export function findGaps(saved: SavedPosition, report: PositionReport): { gaps: Gap[]; position: SavedPosition } {
  const { start } = report;
  const gaps: Gap[] = [];
  let reached = laterOffset(saved.nextOffset, report.nextOffset);
  if (isAnotherTopic(saved.topicId, report.topicId)) {
    gaps.push(gap(report, 'topic_recreated', saved.nextOffset, start));
    reached = 0n;
  } else if (report.truncated && reached > start) {
    gaps.push(gap(report, 'log_truncated', reached, start));
    reached = start;
  }
  if (reached < start) gaps.push(gap(report, 'records_deleted', reached, start));
  const position = { ...saved, topicId: report.topicId ?? saved.topicId, nextOffset: laterOffset(reached, start) };
  return { gaps, position };
}

export interface TopicPartition {
  topic: string;
  partition: number;
}

/** A partition as the brokers see it. */
export interface PartitionState extends TopicPartition {
  /** Null when the brokers give no ids. */
  topicId: string | null;
  /** How many partitions the topic has. */
  partitionCount: number;
  /** The next offset for the group to read. Null when it has committed none. */
  committed: bigint | null;
  committedMetadata: string | null;
  /** Null while it has no leader. */
  log: {
    start: bigint;
    /** The offset after the last that can be read. */
    end: bigint;
    /** Beyond `end` while a producer's transaction is open. */
    writtenEnd: bigint;
  } | null;
}

export type LedPartition = PartitionState & { log: NonNullable<PartitionState['log']> };

export function hasLeader(state: PartitionState): state is LedPartition {
  return state.log !== null;
}

/** Every partition of the group's topics at one moment. */
export interface Survey {
  states: PartitionState[];
  /** By `performance.now()`. */
  at: number;
}

export function partitionKey({ topic, partition }: TopicPartition): string {
  return `${topic}:${partition}`;
}

export function laterOffset(a: bigint, b: bigint | null): bigint {
  return b !== null && b > a ? b : a;
}

/** Records that the group has yet to commit. Null while the partition has no leader to ask. */
export function lagOf(state: PartitionState): number | null {
  return state.log && recordsBefore(state.log.writtenEnd, state);
}

/** As `lagOf`, without the records behind an open transaction. */
export function readableLagOf(state: PartitionState): number | null {
  return state.log && recordsBefore(state.log.end, state);
}

function recordsBefore(end: bigint, { committed, log }: PartitionState): number {
  return Math.max(0, Number(end - laterOffset(log?.start ?? 0n, committed)));
}

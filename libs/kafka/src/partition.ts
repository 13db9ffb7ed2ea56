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
  /** Its first offset, and the one after the last that can be read. Null while it has no leader. */
  log: { start: bigint; end: bigint } | null;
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
export function lagOf({ committed, log }: PartitionState): number | null {
  return log && Math.max(0, Number(log.end - laterOffset(log.start, committed)));
}

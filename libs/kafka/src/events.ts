export const GAP_REASONS = ['records_deleted', 'topic_recreated', 'log_truncated'] as const;

export interface IntakeGapDetected {
  /** Kafka dropped records, or may have, before they were read. */
  type: 'IntakeGapDetected';
  data: {
    /** The consumer group that had not read them. */
    group_id: string;
    /** Their topic. */
    topic: string;
    /** Their partition. */
    partition: number;
    /**
     * `records_deleted`: retention or an operator removed them. `topic_recreated`: the topic was deleted and made
     * again. `log_truncated`: the partition ends before the offset that the group had reached.
     */
    reason: (typeof GAP_REASONS)[number];
    /** The first offset that is not known to have been read. */
    from_offset: string;
    /** The last offset that was lost. Null when the log that held it is gone, so that its end is not known. */
    to_offset: string | null;
    /** Where reading goes on. Null when the new topic has no such partition. */
    resumed_at_offset: string | null;
  };
}

export type KafkaEvent = IntakeGapDetected;

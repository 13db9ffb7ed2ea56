export interface SeenCheckpoint {
  /** How many events it covered. */
  size: number;
  /** Its root, in base64. */
  root: string;
}

export interface OffsetsReadAgain {
  /** The topic. */
  topic: string;
  /** The partition. */
  partition: number;
  /** The first offset that is read again. */
  from_offset: string;
  /** The last offset that had been read. */
  to_offset: string;
}

export interface RollbackFacts {
  /** HTTP producers must publish again what they sent from this time on. It errs on the early side. */
  publish_again_since?: string;
  /** The last position that the lost history is known to have reached. */
  last_position?: number;
  /** The last checkpoint that is known of the lost history. */
  last_checkpoint?: SeenCheckpoint;
  /** The Kafka records that are read again. */
  offsets?: OffsetsReadAgain[];
  /** The accounts that were paused, because a change of the lost time, such as a secret or URL, bears on what they get. */
  paused_accounts?: string[];
}

export interface FirstRollbackFacts extends RollbackFacts {
  /** A digest that tells the running database from any copy of it. */
  database: string;
}

export type RollbackEvent =
  | {
      /** The database went back in time, by a failover or a restore, and lost the end of its history. */
      type: 'HistoryRolledBack';
      data: FirstRollbackFacts;
    }
  | {
      /** More became known of the same rollback. It holds only what is new. */
      type: 'RollbackFactsAdded';
      data: RollbackFacts;
    };

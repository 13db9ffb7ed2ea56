export interface MessageRejectedFact {
  /** A Kafka record was no valid message, and was set aside. It has an account only if one could be read from it. */
  type: 'MessageRejected';
  data: {
    /** What is wrong with the record. It quotes no value, and no key of `data`. */
    reason: string;
    /** The record's topic. */
    topic: string;
    /** The record's partition. */
    partition: number;
    /** The record's offset, in decimal digits. */
    offset: string;
    /** The job that the record names, if that could be read. */
    job_id?: string;
    /** The digest of the bytes that were kept: the record's first 256 KiB. */
    raw_sha256: string;
    /** Its account was closed, so those bytes were not stored, nor its key and headers. */
    account_closed?: true;
  };
}

/** What an admin did with a rejected record. These follow its `MessageRejected`. */
export type RejectedRecordAction =
  | {
      /** The record was taken in again as a valid message, which closes it. */
      type: 'RecordRedriven';
      data: {
        /** Whether a corrected message took the place of the record's own bytes. */
        corrected: boolean;
        /** What became of the message. */
        outcome: 'accepted' | 'skipped' | 'duplicate';
        /** The message; for a duplicate, the one that was there before. */
        message_id: string;
        /** Its account is closed, so the record's bytes, key and headers were erased at once. */
        account_closed?: true;
      };
    }
  | {
      /** A redrive gave no valid message, so the record stays open. */
      type: 'RecordRejectedAgain';
      data: {
        /** Whether a corrected message took the place of the record's own bytes. */
        corrected: boolean;
        /** What was wrong this time. It quotes no value, and no key of `data`. */
        reason: string;
      };
    }
  | {
      /** The record was closed without being taken in: by an admin, or because its account is closed. */
      type: 'RecordDismissed';
      data: Record<string, never>;
    };

import type { PositionReport, SavedPosition } from '../gaps/find-gaps.js';
import type { TopicPartition } from '../partition.js';

/** Offsets that were stored once, and that the database no longer holds. Both ends are included. */
export interface LostOffsets extends TopicPartition {
  from_offset: string;
  to_offset: string;
  /** When the last of them was saved, which tells this rollback from earlier ones. */
  savedAt: Date;
}

/** How far a consumer group has read, as one run of one database server has it. */
export interface PositionStore {
  read(): Promise<SavedPosition[]>;
  /** Also records the gaps that the reports show. Gives the time at which it began. */
  save(reports: PositionReport[]): Promise<Date>;
  recordRollback(lost: LostOffsets[]): Promise<void>;
}

/**
 * The database is no longer the one that a PositionStore first read, so records that were stored meanwhile may be
 * gone. No position may be saved past them: the session ends, and the next starts from what the database has.
 */
export class DatabaseChangedError extends Error {
  constructor() {
    super('the database has restarted, failed over or gone back in time');
  }
}

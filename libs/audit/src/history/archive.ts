import type { Digest, EventFilter, Segment, StoredEvent } from '#event-store';
import { type Transaction, UnavailableError } from '#platform';
import type { Findings } from '../findings.js';

/** A recorded segment is missing from the store, or is not what was recorded. */
export class DamagedSegmentError extends UnavailableError {}

export interface ValuesComparison {
  findings: Findings;
  /** Holds the stored values to these digests. */
  check: (tx: Transaction, digests: readonly Digest[]) => Promise<void>;
}

export interface ArchiveComparison {
  /** Given if the payloads and responses of archived messages are to be checked too. */
  values?: ValuesComparison;
  repair: boolean;
  /** Gets a sentence for each row that is not what the segments give. */
  drift: Findings;
  /** Gets a sentence for what could not be compared. */
  unreadable: Findings;
  onProgress: (events: number) => void;
}

/** Where the events are that have left the database. The `archive` lib provides it; with no segment, it holds nothing. */
export abstract class Archive {
  /** It may also give events that are still in the database. */
  abstract readEvents(filter: EventFilter): Promise<StoredEvent[]>;

  /** The leaf hashes of the events after one position and up to another, as their segment has them. */
  abstract leafHashes(after: number, upTo: number): Promise<Buffer[]>;

  /** How far after a position one request may look for an account's events, so that it reads only a few segments. */
  abstract reach(accountId: string, after: number): Promise<number>;

  /** Holds a segment to the tree, and the events that the database still has of it to the segment. */
  abstract checkSegment(segment: Segment, findings: Findings): Promise<void>;

  /** Compares the rows that stand in for archived streams with the segments. */
  abstract compareRemnants(comparison: ArchiveComparison): Promise<void>;
}

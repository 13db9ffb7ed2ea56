import { Injectable } from '@nestjs/common';
import { Archive, type ArchiveComparison, type Findings } from '#audit';
import { EventStore, type EventFilter, type Segment, type StoredEvent } from '#event-store';
import { Database } from '#platform';
import { checkSegment } from './checking/check-segment.js';
import { RemnantComparison } from './checking/compare-remnants.js';
import { ArchiveReader } from './reading/archive-reader.js';
import { SegmentStore } from './store/segment-store.js';

/** The archive as `audit` asks for it. */
@Injectable()
export class SegmentArchive extends Archive {
  constructor(
    private readonly database: Database,
    private readonly events: EventStore,
    private readonly store: SegmentStore,
    private readonly reader: ArchiveReader,
  ) {
    super();
  }

  readEvents(filter: EventFilter): Promise<StoredEvent[]> {
    return this.reader.events(filter);
  }

  leafHashes(after: number, upTo: number): Promise<Buffer[]> {
    return this.reader.leafHashes(after, upTo);
  }

  reach(accountId: string, after: number): Promise<number> {
    return this.reader.reach(accountId, after);
  }

  checkSegment(segment: Segment, findings: Findings): Promise<void> {
    return checkSegment(this.database, this.store, segment, findings);
  }

  compareRemnants(comparison: ArchiveComparison): Promise<void> {
    return new RemnantComparison({ database: this.database, events: this.events, store: this.store }, comparison).run();
  }
}

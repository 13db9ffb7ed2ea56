import { DamagedSegmentError, type ArchiveComparison } from '#audit';
import {
  Comparison,
  holdOffDeletion,
  lastSegment,
  mayLeave,
  ONE_SNAPSHOT,
  segmentBefore,
  streamsStillHere,
} from '#event-store';
import type { ArchivedStream, EventStore, Segment, SegmentRange, StoredEvent } from '#event-store';
import type { Database } from '#platform';
import { REMNANTS } from '../segments/remnants.js';
import {
  deleteIndex,
  EMPTY_INDEX,
  indexOf,
  isSameIndex,
  loadIndex,
  saveIndex,
  type SegmentIndex,
} from '../segments/segment-index.js';
import { eventLines, parseEvents, unzip } from '../segments/segment-text.js';
import type { SegmentStore } from '../store/segment-store.js';
import { checkKeptPayloads } from './check-kept-payloads.js';

const INTEGERS = { lowest: -(2 ** 31), highest: 2 ** 31 - 1 };

/** What the segments give for a range of segment numbers. */
interface Expected {
  range: SegmentRange;
  index: SegmentIndex;
  /** The first event of each stream that begins there, by its name, with any others that those segments hold. */
  begun: Map<string, StoredEvent[]>;
}

/**
 * Reads the segments from the newest to the oldest. A stream is then whole when its first event turns up, so memory
 * holds only the later events of the deliveries that were open at one moment.
 */
export class RemnantComparison {
  private readonly laterEvents = new Map<string, StoredEvent[]>();
  private newestRead = 0;
  private eventsRead = 0;

  constructor(
    private readonly parts: { database: Database; events: EventStore; store: SegmentStore },
    private readonly options: ArchiveComparison,
  ) {}

  async run(): Promise<void> {
    const nothing = { index: EMPTY_INDEX, begun: new Map<string, StoredEvent[]>() };
    try {
      await this.compare(() => ({ ...nothing, range: { from: INTEGERS.lowest, to: 0 } }));
      await this.compare(() => ({ ...nothing, range: { from: this.newestRead + 1, to: INTEGERS.highest } }));
    } catch (error) {
      if (!(error instanceof DamagedSegmentError)) throw error;
      this.options.unreadable.add(`The rows of archived streams could not all be compared. ${error.message}`);
    }
  }

  private async readNewSegments(): Promise<void> {
    const { database, store } = this.parts;
    const known = this.newestRead;
    let segment = await database.read(lastSegment);
    this.newestRead = segment?.number ?? 0;
    while (segment && segment.number > known) {
      const { first }: Segment = segment;
      const expected = this.take(segment, await parseEvents(eventLines(await unzip(await store.fetch(segment)))));
      await this.compare(() => expected);
      for (const name of expected.begun.keys()) this.laterEvents.delete(name);
      this.options.onProgress(this.eventsRead);
      segment = await database.read((session) => segmentBefore(session, first));
    }
  }

  private take({ number }: Segment, events: readonly StoredEvent[]): Expected {
    const begun = new Map<string, StoredEvent[]>();
    for (const event of events.filter(({ stream }) => mayLeave(stream))) {
      const own = event.version === 1 ? undefined : begun.get(event.stream);
      if (event.version === 1) begun.set(event.stream, [event]);
      else if (own) own.push(event);
      else {
        // A copy, since a slice of the segment's text would keep all of that text in memory.
        const later = this.laterEvents.get(event.stream) ?? [];
        later.push(structuredClone(event));
        this.laterEvents.set(event.stream, later);
      }
    }
    this.eventsRead += events.length;
    return { range: { from: number, to: number }, index: indexOf(number, events), begun };
  }

  /** A stream that has left may end in a segment which was recorded meanwhile, so all such segments are read first. */
  private async compare(expected: () => Expected): Promise<void> {
    for (;;) {
      const comparison = await this.compareIfCurrent(expected());
      if (!comparison) await this.readNewSegments();
      else {
        for (const finding of comparison.drift) this.options.drift.add(finding);
        for (const finding of comparison.unreadable) this.options.unreadable.add(finding);
        return;
      }
    }
  }

  private compareIfCurrent({ range, index, begun }: Expected): Promise<Comparison | null> {
    const { repair } = this.options;
    return this.parts.events.write(async (tx) => {
      if (repair) holdOffDeletion(tx);
      else tx.send(ONE_SNAPSHOT);
      if (((await lastSegment(tx))?.number ?? 0) !== this.newestRead) return null;

      const comparison = new Comparison();
      if (!isSameIndex(await loadIndex(tx, range), index)) {
        const which =
          range.from === range.to
            ? `segment ${range.from} is not what it holds`
            : 'the archive names a segment that was never recorded';
        comparison.drift.push(`The index of ${which}.`);
        comparison.repairs.push(() => {
          deleteIndex(tx, range);
          saveIndex(tx, index);
        });
      }
      const here = await streamsStillHere(tx, [...begun.keys()]);
      const gone = [...begun].flatMap(([name, events]): ArchivedStream | [] => {
        if (here.has(name)) return [];
        const later = this.laterEvents.get(name)?.sort((a, b) => a.version - b.version) ?? [];
        return { name, segment: range.from, events: [...events, ...later] };
      });
      for (const remnant of REMNANTS) await remnant.compare({ tx, locking: repair }, range, gone, comparison);
      if (this.options.values) await checkKeptPayloads(tx, gone, this.options.values);
      if (repair) for (const write of comparison.repairs) write();
      return comparison;
    });
  }
}

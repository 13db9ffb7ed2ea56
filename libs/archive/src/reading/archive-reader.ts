import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { mayLeave, segmentFrom, type EventFilter, type Segment, type StoredEvent } from '#event-store';
import { Budget, Database } from '#platform';
import { fetchAndNote } from '../segments/damaged-segments.js';
import { eventLines, parseEvents, parseLine, unzip } from '../segments/segment-text.js';
import { SegmentStore } from '../store/segment-store.js';
import { findSegments, segmentsWithIds } from './find-segments.js';

/** Each takes about 10 MB. An export comes back to the same ones for page after page. */
const SEGMENTS_KEPT = 4;
const KEPT_FOR_MS = 30_000;
const FETCHES_AT_ONCE = 2;
const FETCH_PATIENCE_MS = 60_000;

/** A line's stream, and the message of a request for a delivery. */
const IDS_OF_LINE = /"(?:stream|message_id)":"([a-z]{3}_[0-9a-f]{32})"/g;

interface OpenSegment {
  segment: Segment;
  lines: readonly string[];
}

function matches({ stream, type, accountId, occurredAt }: StoredEvent, filter: EventFilter): boolean {
  const { since = occurredAt, until } = filter;
  return (
    stream === (filter.stream ?? stream) &&
    type === (filter.type ?? type) &&
    accountId === (filter.accountId ?? accountId) &&
    occurredAt >= since &&
    (until === undefined || occurredAt < until)
  );
}

function* matching({ segment: { first }, lines }: OpenSegment, filter: EventFilter): Generator<StoredEvent> {
  const { after = 0, before = Infinity, stream, type, accountId } = filter;
  const within = lines.slice(Math.max(0, after + 1 - first), Math.max(0, before - first));
  // Looking for the text first spares most lines from being parsed.
  const marks = [stream, type, accountId].flatMap((value) => (value === undefined ? [] : JSON.stringify(value)));
  for (const line of filter.order === 'desc' ? within.reverse() : within) {
    const event = marks.every((mark) => line.includes(mark)) && parseLine(line).event;
    if (event && matches(event, filter)) yield event;
  }
}

/** Reads events from the segments, in bounded memory however many ask at once. */
@Injectable()
export class ArchiveReader {
  private readonly fetches = new Budget(FETCHES_AT_ONCE, FETCH_PATIENCE_MS);
  private readonly kept = new LRUCache<string, OpenSegment>({
    max: SEGMENTS_KEPT,
    ttl: KEPT_FOR_MS,
    ttlAutopurge: true,
  });

  constructor(
    private readonly database: Database,
    private readonly store: SegmentStore,
  ) {}

  async events(filter: EventFilter): Promise<StoredEvent[]> {
    const events: StoredEvent[] = [];
    if (filter.stream !== undefined && !mayLeave(filter.stream)) return events;
    for await (const segment of findSegments(this.database, filter)) {
      for (const event of matching(await this.open(segment), filter)) {
        if (events.push(event) === filter.limit) return events;
      }
    }
    return events;
  }

  /** The events of these streams, and those that name one of these messages, in order. Each segment is read once. */
  async eventsAbout(ids: readonly string[]): Promise<StoredEvent[]> {
    if (ids.length === 0) return [];
    const wanted = new Set(ids);
    const isWanted = (line: string): boolean => [...line.matchAll(IDS_OF_LINE)].some(([, id = '']) => wanted.has(id));
    const events: StoredEvent[] = [];
    for (const segment of await this.database.read((session) => segmentsWithIds(session, ids))) {
      events.push(...(await this.eventsWhere(segment, isWanted)));
    }
    return events;
  }

  async eventsWhere(segment: Segment, isWanted: (line: string) => boolean): Promise<StoredEvent[]> {
    return parseEvents((await this.open(segment)).lines.filter(isWanted));
  }

  /** Both positions lie in one segment. */
  async leafHashes(after: number, upTo: number): Promise<Buffer[]> {
    const known = [...this.kept.values()].find(({ segment }) => segment.first <= upTo && upTo <= segment.last)?.segment;
    const segment = known ?? (await this.database.read((session) => segmentFrom(session, upTo)));
    if (!segment) return [];
    const { lines } = await this.open(segment);
    return lines.slice(after + 1 - segment.first, upTo + 1 - segment.first).map((line) => parseLine(line).leafHash);
  }

  /** The end of the last segment with the account's events that can be kept along with those before it. */
  async reach(accountId: string, after: number): Promise<number> {
    let found = 0;
    for await (const { last } of findSegments(this.database, { accountId, after })) {
      if ((found += 1) === SEGMENTS_KEPT - 1) return last;
    }
    return Infinity;
  }

  private async open(segment: Segment): Promise<OpenSegment> {
    const fetch = async (): Promise<OpenSegment> => {
      // Another request may have fetched it while this one waited for its turn.
      const opened = this.kept.get(segment.sha256) ?? {
        segment,
        lines: eventLines(await unzip(await fetchAndNote({ database: this.database, store: this.store }, segment))),
      };
      this.kept.set(segment.sha256, opened);
      return opened;
    };
    return this.kept.get(segment.sha256) ?? this.fetches.spend(1, fetch);
  }
}

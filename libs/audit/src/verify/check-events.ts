import { findStrayPositions, type Segment, segmentFrom } from '#event-store';
import type { Database } from '#platform';
import type { TreeState } from '../checkpoint/stored-checkpoint.js';
import { eventsAre, type Findings } from '../findings.js';
import type { Archive } from '../history/archive.js';
import { type HashedEvent, hashEvents } from '../tree/hash-events.js';
import { leafSpan } from '../tree/spans.js';
import { loadTiles } from '../tree/stored-tiles.js';
import type { TileSet } from '../tree/tiles.js';
import { storedHash } from './check-tiles.js';

const EVENTS_A_PAGE = 1024;

interface Page {
  events: HashedEvent[];
  tiles: TileSet;
  /** If there is one, events may have left the page, and the segment is checked in its place. */
  segment: Segment | null;
}

export interface EventCheck {
  state: TreeState;
  /** Events up to this position are taken as checked. */
  after: number;
  findings: Findings;
  onProgress: (position: number) => void;
}

/** Positions must count 1, 2, 3 … up to the counter, and each event that the checkpoint covers must match its leaf. */
export async function checkEvents(database: Database, archive: Archive, check: EventCheck): Promise<void> {
  const { findings, onProgress } = check;
  const { checkpoint, lastPosition } = check.state;
  const end = Math.max(checkpoint.size, lastPosition);
  const pageAfter = (position: number): Promise<Page> =>
    database.transaction(async (tx) => {
      const events = await hashEvents(tx, position, end, EVENTS_A_PAGE);
      const tiles = await loadTiles(
        tx,
        events.map((event) => leafSpan(event.position)),
      );
      // Read last: a segment is recorded before anything of it is deleted.
      return { events, tiles, segment: await segmentFrom(tx, position + 1) };
    });
  let previous = check.after;
  // Postgres reads the next page while this one is hashed. A gap spoils the guess at where that page starts.
  let ahead: { after: number; page: ReturnType<typeof pageAfter> } | undefined;
  for (;;) {
    const page = ahead?.after === previous ? ahead.page : pageAfter(previous);
    const after = previous + EVENTS_A_PAGE;
    ahead = after < end ? { after, page: pageAfter(after) } : undefined;
    ahead?.page.catch(() => undefined);
    const { events, tiles, segment } = await page;
    if (segment) {
      if (segment.first > previous + 1)
        findings.add(`The archive has a gap: ${eventsAre(previous + 1, segment.first - 1)} in no segment.`);
      await archive.checkSegment(segment, findings);
      onProgress((previous = segment.last));
      continue;
    }
    for (const { position, hash } of events) {
      if (position > previous + 1) findings.add(`History has a gap: ${eventsAre(previous + 1, position - 1)} missing.`);
      previous = position;
      // A leaf that the tree lacks is reported with the tiles.
      const stored = position <= checkpoint.size && storedHash(tiles, leafSpan(position));
      if (stored && !stored.equals(hash)) findings.add(`Event ${position} was changed or replaced.`);
    }
    onProgress(previous);
    if (events.length < EVENTS_A_PAGE) break;
  }
  if (previous < end) findings.add(`History was cut: ${eventsAre(previous + 1, end)} missing.`);
  if (lastPosition < checkpoint.size) {
    findings.add(`The checkpoint covers ${checkpoint.size} events, but the counter was set back to ${lastPosition}.`);
  }

  for (const position of await database.read(findStrayPositions))
    findings.add(`Event ${position} was inserted: the service never gave out that position.`);
}

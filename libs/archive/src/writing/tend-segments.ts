import { DamagedSegmentError } from '#audit';
import { beginDeletion, SEGMENTS, type Segment } from '#event-store';
import { TimeShare, type Database, type Session } from '#platform';
import { fetchAndNote, readDamagedSegments } from '../segments/damaged-segments.js';
import { deleteIndex, indexOf, saveIndex } from '../segments/segment-index.js';
import { eventLines, parseEvents, unzip } from '../segments/segment-text.js';
import type { SegmentStore } from '../store/segment-store.js';

/** The newest segment before that number which a search by job or batch cannot look into yet. */
async function nextWithoutNames(session: Session, before: number): Promise<Segment | undefined> {
  const [segment] = await session.query<Segment>(
    `SELECT * FROM ${SEGMENTS} AS s
     WHERE number = (SELECT max(segment) FROM segment_contents WHERE NOT has_names AND segment < $1)`,
    [before],
  );
  return segment;
}

/**
 * Looks again at the segments that were damaged, and indexes those that lack their names, a transaction each. Gives how
 * many it indexed. A damaged one holds up no other.
 */
export async function tendSegments(
  parts: { database: Database; store: SegmentStore },
  share: TimeShare,
): Promise<number> {
  const { database } = parts;
  const fetch = (segment: Segment): Promise<Buffer | null> =>
    fetchAndNote(parts, segment, share.stop).catch((error: unknown) => {
      if (error instanceof DamagedSegmentError) return null;
      throw error;
    });
  const index = async (segment: Segment): Promise<boolean> => {
    const bytes = await fetch(segment);
    if (!bytes) return false;
    const rows = indexOf(segment.number, await parseEvents(eventLines(await unzip(bytes))));
    await database.transaction((tx) => {
      beginDeletion(tx);
      deleteIndex(tx, { from: segment.number, to: segment.number });
      saveIndex(tx, rows);
    });
    return true;
  };

  for (const segment of await database.read(readDamagedSegments)) await share.spend(() => fetch(segment));
  for (let indexed = 0, before = 2 ** 31 - 1; ;) {
    const segment = await database.read((session) => nextWithoutNames(session, before));
    if (!segment) return indexed;
    if (await share.spend(() => index(segment))) indexed += 1;
    before = segment.number;
  }
}

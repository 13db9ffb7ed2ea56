import { DamagedSegmentError } from '#audit';
import { SEGMENTS, type Segment } from '#event-store';
import type { Database, Session } from '#platform';
import type { SegmentStore } from '../store/segment-store.js';

const MOST_LISTED = 100;

/** Fetches a segment, and notes whether it is damaged, so that every process can show that. */
export async function fetchAndNote(
  { database, store }: { database: Database; store: SegmentStore },
  segment: Segment,
  stop?: AbortSignal,
): Promise<Buffer> {
  // An auditor's role may be unable to write, and must still get the bytes or the cause.
  const note = (text: string, ...values: string[]): Promise<unknown> =>
    database.run({ text, values: [segment.number, ...values] }).catch(() => undefined);
  try {
    const bytes = await store.fetch(segment, stop);
    await note('DELETE FROM damaged_segments WHERE segment = $1');
    return bytes;
  } catch (error) {
    if (error instanceof DamagedSegmentError) {
      await note(
        'INSERT INTO damaged_segments VALUES ($1, $2) ON CONFLICT (segment) DO UPDATE SET cause = $2',
        error.message,
      );
    }
    throw error;
  }
}

/** The oldest of them. */
export function readDamagedSegments(session: Session): Promise<(Segment & { cause: string })[]> {
  return session.query(
    `SELECT s.*, cause FROM damaged_segments JOIN ${SEGMENTS} AS s ON s.number = segment
     ORDER BY segment LIMIT ${MOST_LISTED}`,
  );
}

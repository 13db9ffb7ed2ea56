import { lastSegment, secondsSinceEvent } from '#event-store';
import type { Session } from '#platform';
import { readDamagedSegments } from './segments/damaged-segments.js';

export interface ArchiveStatus {
  /** Lists may lack what is older. Null while nothing is archived. */
  archivedBefore: Date | null;
  segments: number;
  /** How many events the segments hold. */
  events: number;
  /** The age of the first event that no segment holds; 0 if there is none. */
  oldestSeconds: number;
  /** Why the last run failed, in whichever process; null if it did not. */
  problem: string | null;
  /** A sentence for each segment that was found missing or altered. */
  damaged: string[];
}

export async function readArchiveStatus(session: Session): Promise<ArchiveStatus> {
  const last = await lastSegment(session);
  const events = last?.last ?? 0;
  const [archiver] = await session.query<{ problem: string | null }>('SELECT problem FROM archiver');
  return {
    archivedBefore: last && new Date(last.newestAt.getTime() + 1),
    segments: last?.number ?? 0,
    events,
    oldestSeconds: (await secondsSinceEvent(session, events + 1)) ?? 0,
    problem: archiver?.problem ?? null,
    damaged: (await readDamagedSegments(session)).map(({ cause }) => cause),
  };
}

import { arrayOf, type Session } from '#platform';
import type { StoredEvent } from '../event.js';
import { EVENT_COLUMNS, storedEvent, type EventRow } from '../read-events.js';

/** The event that begins each of these streams, for those that have begun. */
export async function readFirstEvents(session: Session, streams: readonly string[]): Promise<StoredEvent[]> {
  if (streams.length === 0) return [];
  const rows = await session.query<EventRow>(
    `SELECT ${EVENT_COLUMNS} FROM events WHERE stream = ANY($1::text[]) AND version = 1`,
    [arrayOf('text', streams)],
  );
  return rows.map(storedEvent);
}

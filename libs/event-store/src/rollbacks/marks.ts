import type { Session } from '#platform';
import type { StoredEvent } from '../event.js';
import { archivedUpTo } from '../archive/segments.js';

/** Enough of an event to tell it from any that another history has at its position. */
export type Mark = Pick<StoredEvent, 'position' | 'stream' | 'version' | 'occurredAt'>;

const MARK_COLUMNS = 'position::float8 AS position, stream, version, occurred_at AS "occurredAt"';

export async function lastMark(session: Session): Promise<Mark | null> {
  const [mark] = await session.query<Mark>({
    text: `SELECT ${MARK_COLUMNS} FROM events WHERE events.position = (SELECT position FROM event_counter)`,
  });
  return mark ?? null;
}

/** For an event whose commit was not answered. Null if it was not committed. */
export async function findPosition(session: Session, event: Omit<Mark, 'position'>): Promise<number | null> {
  const [mark] = await session.query<Mark>(
    `SELECT ${MARK_COLUMNS} FROM events WHERE stream = $1 AND version = $2 AND occurred_at = $3`,
    [event.stream, event.version, event.occurredAt],
  );
  return mark?.position ?? null;
}

/** Those that history does not hold. One whose position has left for the archive is taken to be held. */
export async function findLost<M extends Mark>(session: Session, marks: readonly M[]): Promise<M[]> {
  if (marks.length === 0) return [];
  const rows = await session.query<Mark>({
    text: `SELECT ${MARK_COLUMNS} FROM events WHERE events.position = ANY($1::bigint[])`,
    values: [marks.map(({ position }) => position)],
  });
  const stored = new Map(rows.map((row) => [row.position, row]));
  const archived = marks.every(({ position }) => stored.has(position)) ? 0 : await archivedUpTo(session);
  return marks.filter(({ position, stream, version, occurredAt }) => {
    const there = stored.get(position);
    if (!there) return position > archived;
    return there.stream !== stream || there.version !== version || Number(there.occurredAt) !== Number(occurredAt);
  });
}

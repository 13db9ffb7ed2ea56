import type { Session } from '#platform';
import type { StoredEvent } from '../event.js';
import { mayLeave } from '../archive/archived-streams.js';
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

export function isSameEvent(mark: Mark, other: Mark | undefined): boolean {
  return (
    other?.stream === mark.stream &&
    other.version === mark.version &&
    Number(other.occurredAt) === Number(mark.occurredAt)
  );
}

/** The marks that the database does not hold. Of the `archived` ones, only the archive can say whether history does. */
export async function findMissing<M extends Mark>(
  session: Session,
  marks: readonly M[],
): Promise<{ lost: M[]; archived: M[] }> {
  const rows =
    marks.length === 0
      ? []
      : await session.query<Mark>({
          text: `SELECT ${MARK_COLUMNS} FROM events WHERE events.position = ANY($1::bigint[])`,
          values: [marks.map(({ position }) => position)],
        });
  const stored = new Map(rows.map((row) => [row.position, row]));
  const missing = marks.filter((mark) => !isSameEvent(mark, stored.get(mark.position)));
  const upTo = missing.length === 0 ? 0 : await archivedUpTo(session);
  const mayHaveLeft = ({ position, stream }: M): boolean =>
    position <= upTo && !stored.has(position) && mayLeave(stream);
  return { lost: missing.filter((mark) => !mayHaveLeft(mark)), archived: missing.filter(mayHaveLeft) };
}

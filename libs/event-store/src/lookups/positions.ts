import type { Session } from '#platform';

/** SQL for the position of the last event, for a statement that must see it at the same instant as its own rows. */
export const LAST_POSITION = '(SELECT position FROM event_counter)';

/** By the database's clock. Null if there is no event at that position. */
export async function secondsSinceEvent(session: Session, position: number): Promise<number | null> {
  const [row] = await session.query<{ age: number }>(
    'SELECT extract(epoch FROM now() - occurred_at)::float8 AS age FROM events WHERE position = $1',
    [position],
  );
  return row?.age ?? null;
}

/** Positions that hold an event though the counter never gave them out: at most ten on each side of its range. */
export async function findStrayPositions(session: Session): Promise<string[]> {
  const rows = await session.query<{ position: string }>(
    `(SELECT position FROM events WHERE position < 1 ORDER BY position LIMIT 10) UNION ALL
     (SELECT position FROM events WHERE position > ${LAST_POSITION} ORDER BY position LIMIT 10)`,
  );
  return rows.map(({ position }) => position);
}

/** SQL for the position of a stream's latest event of one type; null if it has none. Both arguments are SQL. */
export function positionOfLatest(stream: string, type: string): string {
  // IS TRUE keeps the planner from searching all events of that type.
  return `(SELECT position FROM events WHERE stream = ${stream} AND (type = ${type}) IS TRUE ORDER BY version DESC LIMIT 1)`;
}

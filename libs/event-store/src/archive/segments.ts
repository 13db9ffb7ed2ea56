import type { Session, Statement } from '#platform';

/** A run of positions of which a verified copy lies in the archive. */
export interface Segment {
  readonly number: number;
  readonly first: number;
  readonly last: number;
  /** The latest time of an event in it. */
  readonly newestAt: Date;
  /** The size and digest of the stored object. */
  readonly bytes: number;
  readonly sha256: string;
}

/** The recorded segments, as a FROM item that needs an alias. Its rows are `Segment`s. */
export const SEGMENTS = `(
  SELECT number, first_position::float8 AS first, last_position::float8 AS last, newest_at AS "newestAt", bytes, sha256
  FROM event_segments
)`;

async function oneSegment(session: Session, which: string, values: unknown[] = []): Promise<Segment | null> {
  const [segment] = await session.query<Segment>(
    `SELECT * FROM ${SEGMENTS} AS s WHERE number = (SELECT number FROM event_segments ${which} LIMIT 1)`,
    values,
  );
  return segment ?? null;
}

export function lastSegment(session: Session): Promise<Segment | null> {
  return oneSegment(session, 'ORDER BY number DESC');
}

/** The segment that holds a position, or else the first after it. */
export function segmentFrom(session: Session, position: number): Promise<Segment | null> {
  return oneSegment(session, 'WHERE last_position >= $1 ORDER BY last_position', [position]);
}

/** The last segment that ends before a position. */
export function segmentBefore(session: Session, position: number): Promise<Segment | null> {
  return oneSegment(session, 'WHERE last_position < $1 ORDER BY last_position DESC', [position]);
}

/** The last segment of which every event is older than a time. */
export function lastSegmentOlderThan(session: Session, time: Date): Promise<Segment | null> {
  return oneSegment(session, 'WHERE newest_at < $1 ORDER BY number DESC', [time]);
}

/** Events up to this position may have left the table. It is 0 while there is no segment. */
export async function archivedUpTo(session: Session): Promise<number> {
  return (await lastSegment(session))?.last ?? 0;
}

/** From its commit on, the segment's events can be deleted. */
export function recordSegment({ number, first, last, newestAt, bytes, sha256 }: Segment): Statement {
  return {
    text: `INSERT INTO event_segments (number, first_position, last_position, newest_at, bytes, sha256)
           VALUES ($1, $2, $3, $4, $5, $6)`,
    values: [number, first, last, newestAt, bytes, sha256],
  };
}

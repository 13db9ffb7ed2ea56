import { arrayOf, type Session, type Transaction } from '#platform';
import { EVENT_COLUMNS, storedEvent, type EventRow } from '../read-events.js';
import { streamExists } from '../stream-text.js';
import type { ArchivedStream } from './archived-streams.js';
import { SEGMENTS, type Segment } from './segments.js';

const DELETION_LOCK = "hashtext('pdfrelay-webhooks deleting archived events')";

/** Call it first in a transaction that deletes streams. */
export function beginDeletion(tx: Transaction): void {
  tx.send({ text: `SELECT pg_advisory_xact_lock(${DELETION_LOCK})` });
}

/** Call it first in a transaction that repairs rows from events, so that no stream leaves between its reads. */
export function holdOffDeletion(tx: Transaction): void {
  tx.send({ text: `SELECT pg_advisory_xact_lock_shared(${DELETION_LOCK})` });
}

async function streamsWhere(
  session: Session,
  streams: readonly string[],
  test: string,
  ...values: unknown[]
): Promise<Set<string>> {
  if (streams.length === 0) return new Set();
  const rows = await session.query<{ name: string }>(`SELECT name FROM unnest($1::text[]) AS name WHERE ${test}`, [
    arrayOf('text', streams),
    ...values,
  ]);
  return new Set(rows.map(({ name }) => name));
}

/** Those of these streams that have an event after a position, or no event at all. */
export function streamsNotEndedBy(session: Session, streams: readonly string[], upTo: number): Promise<Set<string>> {
  const last = 'SELECT position FROM events WHERE stream = name ORDER BY version DESC LIMIT 1';
  return streamsWhere(session, streams, `((${last}) <= $2) IS NOT TRUE`, upTo);
}

/** Those of these streams whose first event is in the table. */
export function streamsStillHere(session: Session, streams: readonly string[]): Promise<Set<string>> {
  return streamsWhere(session, streams, streamExists('name'));
}

/** Deletes whole streams, and gives what they held. It throws unless every event of each lies in a recorded segment. */
export async function deleteStreams(tx: Transaction, names: readonly string[]): Promise<ArchivedStream[]> {
  const rows = await tx.query<EventRow>(`SELECT ${EVENT_COLUMNS} FROM delete_archived_events($1::text[])`, [
    arrayOf('text', names),
  ]);
  const events = rows.map(storedEvent).sort((a, b) => a.position - b.position);
  const [left] = await streamsWhere(tx, names, 'EXISTS (SELECT FROM events WHERE stream = name OFFSET 0)');
  if (left) throw new Error(`${left} has an event that no recorded segment holds`);

  const segments = await tx.query<Pick<Segment, 'number' | 'last'>>(
    `SELECT number, last FROM ${SEGMENTS} AS s WHERE number BETWEEN
       (SELECT number FROM event_segments WHERE last_position >= $1 ORDER BY last_position LIMIT 1) AND
       (SELECT number FROM event_segments WHERE last_position >= $2 ORDER BY last_position LIMIT 1)
     ORDER BY number`,
    [events[0]?.position, events.at(-1)?.position],
  );
  const streams = new Map<string, { name: string; segment: number; events: typeof events }>();
  let at = 0;
  for (const event of events) {
    while ((segments[at]?.last ?? Infinity) < event.position) at += 1;
    const stream = streams.get(event.stream) ?? { name: event.stream, segment: segments[at]?.number ?? 0, events: [] };
    if (stream.events.push(event) !== event.version) throw new Error(`${event.stream} lacks some of its events`);
    streams.set(event.stream, stream);
  }
  return [...streams.values()];
}

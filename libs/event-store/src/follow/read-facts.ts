import { arrayOf, type Session } from '#platform';
import type { Envelope } from '../event.js';
import { EVENT_COLUMNS, positionsWithin, storedEvent, type EventRow } from '../read-events.js';
import type { PositionRange } from './cursor.js';

export interface Fact {
  type: string;
  data: object;
}

/** An event of an account's stream, with its data parsed. */
export type Positioned<F extends Fact> = Envelope & F & { position: number };

export interface FactFilter<Type extends string> extends PositionRange {
  types: readonly Type[];
  /** With this, the cost follows the number of these accounts' events, and not that of these types. */
  accountIds?: readonly string[];
  /** A further condition, as SQL on the stream's name and on one parameter, which takes `value`. */
  streamTest?: { sql: (stream: string, parameter: string) => string; value: unknown };
}

/** An event whose data was tampered with must not stop a follower for good. Verification is what reports it. */
export function parseFacts<F extends Fact>(rows: readonly EventRow[]): Positioned<F>[] {
  return rows.flatMap((row) => {
    const { dataText, ...envelope } = storedEvent(row);
    try {
      const data: unknown = JSON.parse(dataText);
      return data instanceof Object ? [{ ...envelope, data } as Positioned<F>] : [];
    } catch {
      return [];
    }
  });
}

/** The events of these types within a range, in order. Only the matching part of one index is walked. */
export async function readFacts<F extends Fact, Type extends F['type'] = F['type']>(
  session: Session,
  { after, upTo, types, accountIds, streamTest }: FactFilter<Type>,
): Promise<Positioned<Extract<F, { type: Type }>>[]> {
  if (accountIds?.length === 0) return [];
  // OFFSET keeps each key a walk of its own, and IS TRUE keeps the planner from walking the types instead.
  const rows = await session.query<EventRow>(
    `SELECT e.* FROM unnest($3::text[]) AS wanted (key), LATERAL (
       SELECT ${EVENT_COLUMNS} FROM events
       WHERE ${accountIds ? 'account_id' : 'type'} = wanted.key AND ${positionsWithin('$1', '$2')}
         AND (type = ANY($4::text[])) IS TRUE
       OFFSET 0
     ) AS e
     WHERE ${streamTest?.sql('e.stream', '$5') ?? 'true'} ORDER BY position`,
    [after, upTo, [...new Set(accountIds ?? types)], types, ...(streamTest ? [streamTest.value] : [])],
  );
  return parseFacts(rows);
}

/** These streams from their beginning, in order of position. The caller knows from their names which facts they hold. */
export async function readStreams<F extends Fact>(
  session: Session,
  streams: readonly string[],
  { upToVersion = 2 ** 31 - 1 }: { upToVersion?: number } = {},
): Promise<Positioned<F>[]> {
  if (streams.length === 0) return [];
  const rows = await session.query<EventRow>(
    `SELECT e.* FROM unnest($1::text[]) AS wanted (stream), LATERAL (
       SELECT ${EVENT_COLUMNS} FROM events WHERE stream = wanted.stream AND version <= $2 OFFSET 0
     ) AS e ORDER BY position`,
    [arrayOf('text', [...new Set(streams)]), upToVersion],
  );
  return parseFacts(rows);
}

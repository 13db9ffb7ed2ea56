import { arrayOf, type Session } from '#platform';
import { EVENT_COLUMNS, positionsWithin, type EventRow } from '../read-events.js';
import type { PositionRange } from './cursor.js';
import { parseFacts, type Fact, type Positioned } from './read-facts.js';

/** The events of these types whose data holds an object under the name `field`. */
export interface EventKind {
  readonly types: readonly string[];
  readonly field: string;
}

/** It takes `kindValues` as $1 and $2. IS TRUE keeps the planner from walking the types instead of the account. */
const IS_OF_KIND = '(type = ANY($1::text[]) AND strpos(data, $2) > 0) IS TRUE';

/** Inside a JSON string every quote is escaped, so this text can only be a field's name. */
function kindValues({ types, field }: EventKind): unknown[] {
  return [types, `${JSON.stringify(field)}:{`];
}

/**
 * Steps through the spans of 4,096 positions in which the account has events, and stops once it has enough. Given a
 * plain ORDER BY and LIMIT, the planner expects few matches, and sorts all of the account's history for each page.
 */
const READ_FIRST_EVENTS = `
  WITH RECURSIVE spans (span) AS (
    SELECT $4::bigint >> 12
    UNION ALL
    SELECT (SELECT min(position >> 12) FROM events WHERE account_id = $3 AND position >> 12 > span)
    FROM spans WHERE span < $5::bigint >> 12
  )
  SELECT e.* FROM spans, LATERAL (
    SELECT ${EVENT_COLUMNS} FROM events
    WHERE account_id = $3 AND position >> 12 = span AND position + 0 > $4 AND position + 0 <= $5 AND ${IS_OF_KIND}
    ORDER BY position + 0 LIMIT $6
  ) AS e LIMIT $6`;

/** The first events of a kind that an account has within a range. No other account's events are walked. */
export async function readAccountFacts<F extends Fact>(
  session: Session,
  kind: EventKind,
  { accountId, after, upTo, limit }: PositionRange & { accountId: string; limit: number },
): Promise<{ facts: Positioned<F>[]; readUpTo: number }> {
  const rows = await session.query<EventRow>(READ_FIRST_EVENTS, [...kindValues(kind), accountId, after, upTo, limit]);
  return { facts: parseFacts(rows), readUpTo: Number(rows[limit - 1]?.position ?? upTo) };
}

/** For each of these accounts, the position of its last event of a kind within its range, if it has one. */
export async function lastAccountPositions(
  session: Session,
  kind: EventKind,
  afterByAccount: ReadonlyMap<string, number>,
  upTo: number,
): Promise<Map<string, number>> {
  const rows = await session.query<{ id: string; last: string }>(
    `SELECT wanted.id, found.last FROM unnest($3::text[], $4::bigint[]) AS wanted (id, since), LATERAL (
       SELECT max(position + 0) AS last FROM events
       WHERE account_id = wanted.id AND ${positionsWithin('wanted.since', '$5')} AND ${IS_OF_KIND}
     ) AS found WHERE found.last IS NOT NULL`,
    [...kindValues(kind), arrayOf('text', [...afterByAccount.keys()]), [...afterByAccount.values()], upTo],
  );
  return new Map(rows.map(({ id, last }) => [id, Number(last)]));
}

import { arrayOf, type Session } from '#platform';
import type { PositionRange } from '../follow/cursor.js';
import { parseFacts, type Fact, type Positioned } from '../follow/read-facts.js';
import { EVENT_COLUMNS, positionsWithin, type EventRow } from '../read-events.js';
import { BEGINS_MESSAGE } from './begins-message.js';

/**
 * Steps through the spans of 4,096 positions in which the account has events, and stops once it has enough. Given a
 * plain ORDER BY and LIMIT, the planner expects few matches, and sorts all of the account's history for each page.
 */
const READ_MESSAGE_EVENTS = `
  WITH RECURSIVE spans (span) AS (
    SELECT $2::bigint >> 12
    UNION ALL
    SELECT (SELECT min(position >> 12) FROM events WHERE account_id = $1 AND position >> 12 > span)
    FROM spans WHERE span < $3::bigint >> 12
  )
  SELECT e.* FROM spans, LATERAL (
    SELECT ${EVENT_COLUMNS} FROM events
    WHERE account_id = $1 AND position >> 12 = span AND position + 0 > $2 AND position + 0 <= $3 AND ${BEGINS_MESSAGE}
    ORDER BY position + 0 LIMIT $4
  ) AS e LIMIT $4`;

/**
 * The events that begin an account's first messages within a range, and the position up to which there is no other.
 * No other account's events are walked.
 */
export async function readMessageEvents<F extends Fact>(
  session: Session,
  { accountId, after, upTo, limit }: PositionRange & { accountId: string; limit: number },
): Promise<{ facts: Positioned<F>[]; readUpTo: number }> {
  const rows = await session.query<EventRow>(READ_MESSAGE_EVENTS, [accountId, after, upTo, limit]);
  return { facts: parseFacts(rows), readUpTo: Number(rows[limit - 1]?.position ?? upTo) };
}

/** For each of these accounts, the position of its last message within its range, if it has one. */
export async function lastMessagePositions(
  session: Session,
  afterByAccount: ReadonlyMap<string, number>,
  upTo: number,
): Promise<Map<string, number>> {
  const rows = await session.query<{ id: string; last: string }>(
    `SELECT wanted.id, found.last FROM unnest($1::text[], $2::bigint[]) AS wanted (id, since), LATERAL (
       SELECT max(position + 0) AS last FROM events
       WHERE account_id = wanted.id AND ${positionsWithin('wanted.since', '$3')} AND ${BEGINS_MESSAGE}
     ) AS found WHERE found.last IS NOT NULL`,
    [arrayOf('text', [...afterByAccount.keys()]), [...afterByAccount.values()], upTo],
  );
  return new Map(rows.map(({ id, last }) => [id, Number(last)]));
}

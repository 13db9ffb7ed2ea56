import { arrayOf, type Session } from '#platform';
import type { StoredEvent } from '../event.js';
import { EVENT_COLUMNS, positionsWithin, type EventRow } from '../read-events.js';
import type { PositionRange } from './cursor.js';
import { parseFacts, type Fact, type Positioned } from './read-facts.js';

/** One condition on events, for a query and for memory. */
export interface EventTest {
  sql: string;
  test: (event: StoredEvent) => boolean;
}

/** The events of these types that have an object under `field`. */
export function havingObject(types: readonly string[], field: string): EventTest {
  // Inside a JSON string every quote is escaped, so this text can only be the field's name.
  const text = `"${field}":{`;
  return {
    // IS TRUE keeps the planner from walking the types instead of the account.
    sql: `(type IN ('${types.join("', '")}') AND strpos(data, '${text}') > 0) IS TRUE`,
    test: ({ type, dataText }) => types.includes(type) && dataText.includes(text),
  };
}

/**
 * Steps through the spans of 4,096 positions in which the account has events, and stops once it has enough. Given a
 * plain ORDER BY and LIMIT, the planner expects few matches, and sorts all of the account's history for each page.
 */
const firstOfAccount = (wanted: EventTest): string => `
  WITH RECURSIVE spans (span) AS (
    SELECT $2::bigint >> 12
    UNION ALL
    SELECT (SELECT min(position >> 12) FROM events WHERE account_id = $1 AND position >> 12 > span)
    FROM spans WHERE span < $3::bigint >> 12
  )
  SELECT e.* FROM spans, LATERAL (
    SELECT ${EVENT_COLUMNS} FROM events
    WHERE account_id = $1 AND position >> 12 = span AND position + 0 > $2 AND position + 0 <= $3 AND ${wanted.sql}
    ORDER BY position + 0 LIMIT $4
  ) AS e LIMIT $4`;

/** An account's first such events in a range, and the position up to which there is no other. It walks no other account's. */
export async function readOfAccount<F extends Fact>(
  session: Session,
  test: EventTest,
  { accountId, after, upTo, limit }: PositionRange & { accountId: string; limit: number },
): Promise<{ facts: Positioned<F>[]; readUpTo: number }> {
  const rows = await session.query<EventRow>(firstOfAccount(test), [accountId, after, upTo, limit]);
  return { facts: parseFacts(rows), readUpTo: Number(rows[limit - 1]?.position ?? upTo) };
}

/** For each of these accounts, the position of its last such event within its range, if it has one. */
export async function lastOfAccounts(
  session: Session,
  test: EventTest,
  afterByAccount: ReadonlyMap<string, number>,
  upTo: number,
): Promise<Map<string, number>> {
  const rows = await session.query<{ id: string; last: string }>(
    `SELECT wanted.id, found.last FROM unnest($1::text[], $2::bigint[]) AS wanted (id, since), LATERAL (
       SELECT max(position + 0) AS last FROM events
       WHERE account_id = wanted.id AND ${positionsWithin('wanted.since', '$3')} AND ${test.sql}
     ) AS found WHERE found.last IS NOT NULL`,
    [arrayOf('text', [...afterByAccount.keys()]), [...afterByAccount.values()], upTo],
  );
  return new Map(rows.map(({ id, last }) => [id, Number(last)]));
}

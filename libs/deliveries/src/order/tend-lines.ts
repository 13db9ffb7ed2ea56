import { ENDPOINTS } from '#accounts';
import { arrayOf, NIL_UUID, type Database } from '#platform';
import type { LaneKey } from '../queue/find-lanes.js';
import { STATE_BY_DUE_TIME } from '../queue/open-state.js';
import { advanceLines, rowsPerLane, type AdvancedLine } from './advance-lines.js';

// They count as due from now, in their order, so that their wait in line is no part of the backlog's age.
const DISSOLVE = `
  WITH leaving AS MATERIALIZED (
    SELECT r.lane, q.id, row_number() OVER (ORDER BY q.place) AS rank FROM unnest($1::uuid[]) AS r (lane), LATERAL (
      SELECT id, place FROM open_deliveries WHERE lane = r.lane AND place IS NOT NULL
      ORDER BY place LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
    ) AS q
    WHERE (SELECT ordered FROM ${ENDPOINTS} AS e WHERE id = r.lane) IS NOT TRUE
  ), dissolved AS (
    UPDATE open_deliveries AS d SET place = NULL,
      state = CASE WHEN state = 'in_line' THEN ${STATE_BY_DUE_TIME} ELSE state END,
      due_at = CASE WHEN state = 'in_line' THEN greatest(due_at, now() + l.rank * interval '1 microsecond') ELSE due_at END
    FROM leaving AS l WHERE d.id = ANY(ARRAY[l.id])
  )
  SELECT encode(uuid_send(lane), 'hex') AS lane FROM leaving GROUP BY leaving.lane HAVING count(*) = $2`;

/** Takes the next step in each line. That of an endpoint which is no longer ordered goes back to the ordinary queue. */
export async function tendLines(database: Database, lanes: readonly LaneKey[]): Promise<AdvancedLine[]> {
  const { advanced } = await database.transaction((tx) => {
    // If a crash loses this, it is done again. A claim that builds on it makes it durable with its own commit.
    tx.send({ text: 'SET LOCAL synchronous_commit = off' });
    return { advanced: advanceLines(tx, lanes, { turnJustEnded: false }) };
  });
  const lines = await advanced;
  const unordered = lines.filter(({ ordered }) => !ordered);
  if (unordered.length === 0) return lines;
  const ids = unordered.map(({ lane }) => lane);
  const values = [arrayOf('uuid', ids), rowsPerLane(unordered)];
  const unfinished = await database.run<{ lane: string }>({ name: 'dissolve-lines', text: DISSOLVE, values });
  return lines.map((line) => (unfinished.some(({ lane }) => lane === line.lane) ? { ...line, more: true } : line));
}

function firstFrontAfter(lane: string): string {
  return `
    SELECT account_id, lane, state FROM open_deliveries WHERE place IS NOT NULL AND lane > ${lane}
    ORDER BY lane, place LIMIT 1`;
}

/** SQL that is true if any endpoint has a line. */
export const ANY_LINE = `(SELECT true FROM (${firstFrontAfter(`'${NIL_UUID}'`)}) AS front) IS TRUE`;

const FIND_UNTENDED = `
  WITH RECURSIVE fronts AS (
    (${firstFrontAfter(`'${NIL_UUID}'`)})
    UNION ALL
    SELECT next.* FROM fronts AS f, LATERAL (${firstFrontAfter('f.lane')}) AS next
  )
  SELECT account_id AS "accountId", encode(uuid_send(lane), 'hex') AS lane FROM fronts AS f
  WHERE state = 'in_line' OR (SELECT ordered FROM ${ENDPOINTS} AS e WHERE id = f.lane) IS NOT TRUE`;

/**
 * The lines that no poll would find: those in which nobody has the turn, as after a cancel or a crash, and those whose
 * endpoint is no longer ordered. It reads one row of each line, however long that is.
 */
export function findUntendedLines(database: Database): Promise<LaneKey[]> {
  return database.run({ name: 'find-untended-lines', text: FIND_UNTENDED });
}

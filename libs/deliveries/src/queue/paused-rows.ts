import { ACCOUNTS, ENDPOINTS } from '#accounts';
import { bulk, NIL_UUID, type Database } from '#platform';
import { IS_CLAIMABLE } from './open-state.js';
import type { LaneKey } from './find-lanes.js';

/*
 * A claim takes nothing but test sends from a paused lane, and that alone keeps the pause. The statements here only
 * move the other rows to the state 'paused' and back. In that state they are in no index that a poll, a claim or a
 * backlog figure reads, so their number costs nobody anything.
 */

const LANE_COLUMNS = { account_id: 'text', lane: 'uuid' } as const;
const LAST_LANE = 'f'.repeat(32);

function accountIsPaused(accountId: string): string {
  return `(SELECT paused FROM ${ACCOUNTS} AS a WHERE id = ${accountId}) IS TRUE`;
}

function endpointIsPaused(lane: string): string {
  return `(SELECT paused FROM ${ENDPOINTS} AS e WHERE id = ${lane}) IS TRUE`;
}

function laneRows(lanes: readonly LaneKey[]): { account_id: string; lane: string }[] {
  return lanes.map(({ accountId, lane }) => ({ account_id: accountId, lane }));
}

export interface ParkedLane extends LaneKey {
  /** If false, its pause has ended and nothing was moved. */
  paused: boolean;
  /** It may have more rows to move. */
  more: boolean;
  hasTestSend: boolean;
}

const park = bulk(
  'park-paused',
  LANE_COLUMNS,
  ({ rows }) => `
    WITH lanes AS MATERIALIZED (
      SELECT *, ${accountIsPaused('r.account_id')} OR ${endpointIsPaused('r.lane')} AS paused FROM ${rows}
    ), found AS MATERIALIZED (
      SELECT l.lane, q.* FROM lanes AS l, LATERAL (
        SELECT id, test_send IS TRUE AS test_send FROM open_deliveries
        WHERE l.paused AND ${IS_CLAIMABLE} AND account_id = l.account_id AND lane = l.lane
        ORDER BY due_at LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED
      ) AS q
    ), parked AS (
      UPDATE open_deliveries SET state = 'paused' WHERE id = ANY(ARRAY(SELECT id FROM found WHERE NOT test_send))
    )
    SELECT account_id AS "accountId", encode(uuid_send(lane), 'hex') AS lane, paused,
      (count(id) = $3 AND NOT bool_and(test_send)) AS more, bool_or(test_send) IS TRUE AS "hasTestSend"
    FROM lanes LEFT JOIN found USING (lane) GROUP BY lanes.account_id, lanes.lane, paused`,
);

/** Takes up to `perLane` due rows out of each of these lanes that is paused. Test sends stay. */
export function parkPaused(database: Database, lanes: readonly LaneKey[], perLane: number): Promise<ParkedLane[]> {
  return database.run(park(laneRows(lanes), perLane));
}

function firstParkedAfter(accountId: string, lane: string): string {
  return `
    SELECT account_id, lane, ${accountIsPaused('q.account_id')} AS account_paused FROM (
      SELECT account_id, lane FROM open_deliveries WHERE state = 'paused' AND (account_id, lane) > (${accountId}, ${lane})
      ORDER BY account_id, lane LIMIT 1
    ) AS q`;
}

const FIND_RESUMED = `
  WITH RECURSIVE parked_lanes AS (
    ${firstParkedAfter(`''`, `'${NIL_UUID}'`)}
    UNION ALL
    SELECT next.* FROM parked_lanes AS p, LATERAL (
      ${firstParkedAfter('p.account_id', `CASE WHEN p.account_paused THEN '${LAST_LANE}' ELSE p.lane END`)}
    ) AS next
  )
  SELECT EXISTS (SELECT FROM parked_lanes) AS "anyParked", ARRAY(
    SELECT json_build_object('accountId', account_id, 'lane', encode(uuid_send(lane), 'hex')) FROM parked_lanes AS p
    WHERE NOT account_paused AND NOT ${endpointIsPaused('p.lane')} LIMIT $1
  ) AS resumed`;

export interface ResumedLanes {
  anyParked: boolean;
  /** Lanes with parked rows whose pause has ended. */
  resumed: LaneKey[];
}

/** It reads one row of each paused account or endpoint, whatever their backlogs. */
export async function findResumed(database: Database, limit: number): Promise<ResumedLanes> {
  const [found] = await database.run<ResumedLanes>({ name: 'find-resumed', text: FIND_RESUMED, values: [limit] });
  return found ?? { anyParked: false, resumed: [] };
}

const unpark = bulk(
  'unpark-resumed',
  LANE_COLUMNS,
  ({ rows }) => `
    WITH released AS MATERIALIZED (
      SELECT q.id, row_number() OVER (ORDER BY q.due_at, q.id) AS rank FROM ${rows}, LATERAL (
        SELECT id, due_at FROM open_deliveries WHERE state = 'paused' AND account_id = r.account_id AND lane = r.lane
        ORDER BY due_at LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED
      ) AS q
    )
    UPDATE open_deliveries AS d SET state = 'ready', due_at = now() + p.rank * interval '1 microsecond'
    FROM released AS p WHERE d.id = ANY(ARRAY[p.id]) RETURNING true`,
);

/**
 * Puts up to `perLane` rows back into each of these lanes, in their order, and gives their number. They count as due
 * from now, so that the time of the pause is no part of the backlog's age.
 */
export async function unparkResumed(database: Database, lanes: readonly LaneKey[], perLane: number): Promise<number> {
  return (await database.run(unpark(laneRows(lanes), perLane))).length;
}

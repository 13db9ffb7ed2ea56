import { ENDPOINTS } from '#accounts';
import { arrayOf, bulk, type Transaction } from '#platform';
import type { LaneKey } from '../queue/find-lanes.js';
import { HELD_BY_CLAIM } from '../queue/leases.js';
import { STATE_BY_DUE_TIME, STATES_BY_LANE } from '../queue/open-state.js';
import { frontOf, placeOf } from './places.js';

/** The first key of the advisory locks. Lines share 1,024 of them, which keeps any number within Postgres's table. */
const LINE_LOCKS = 0x6c696e65;
const ROWS_AT_ONCE = 1000;
const LEAST_ROWS_PER_LANE = 20;

const LANE_COLUMNS = { account_id: 'text', lane: 'uuid' } as const;
const IS_ORDERED = `(SELECT ordered FROM ${ENDPOINTS} AS e WHERE id = r.lane) IS TRUE`;

/** Up to $3 rows of the lane `r` that do not wait in line: new ones, test sends, and the one that has the turn. */
const OUTSIDE_THE_LINE = `(${STATES_BY_LANE.map(
  (state) => `(
    SELECT id, status, state, place, lease_token, test_send IS TRUE AS test_send FROM open_deliveries
    WHERE state = '${state}' AND account_id = r.account_id AND lane = r.lane ORDER BY due_at LIMIT $3
  )`,
).join(' UNION ALL ')} LIMIT $3)`;

const lineUp = bulk(
  'line-up',
  LANE_COLUMNS,
  ({ rows }) => `
    UPDATE open_deliveries AS d SET state = 'in_line', place = ${placeOf('d')}
    WHERE id = ANY(ARRAY(
      SELECT id FROM open_deliveries
      WHERE id = ANY(ARRAY(SELECT o.id FROM ${rows}, LATERAL ${OUTSIDE_THE_LINE} AS o WHERE ${IS_ORDERED}))
        AND place IS NULL AND lease_token IS NULL AND test_send IS NOT TRUE
      FOR NO KEY UPDATE SKIP LOCKED
    ))`,
);

const LANES_WITH_LEASED_ROWS = `ARRAY(
  SELECT d.lane FROM claims AS c, LATERAL ${HELD_BY_CLAIM} AS d
  WHERE c.expires_at > 'epoch' AND d.state = 'leased' AND d.test_send IS NOT TRUE
)`;

// The front counts as due from when it gets the turn, so that its wait in line is no part of the backlog's age.
// The row that has the turn is not always the front: a test send that was retried in flight joins the line only when
// that attempt ends, with the place of the retry. The turn is then kept until it has been used.
const giveTurns = bulk(
  'give-turns',
  LANE_COLUMNS,
  ({ rows }) => `
    WITH lines AS MATERIALIZED (
      SELECT r.*, ${IS_ORDERED} AS ordered, f.id AS front, f.state, f.lease_token, outside.*
      FROM ${rows} LEFT JOIN LATERAL ${frontOf('r.lane')} AS f ON true, LATERAL (
        SELECT count(*) = $3 AS overflows,
          bool_or(lease_token IS NULL AND (test_send OR (o.state = 'ready' AND place IS NOT NULL))) IS TRUE AS has_claimable,
          bool_or(NOT test_send AND lease_token IS NULL AND place IS NULL) IS TRUE AS has_unplaced,
          bool_or(
            f.state = 'in_line' AND NOT test_send AND (lease_token IS NOT NULL OR place IS NOT NULL OR ${placeOf('o')} < f.place)
          ) IS TRUE AS has_earlier
        FROM ${OUTSIDE_THE_LINE} AS o
      ) AS outside
    ), turned AS (
      UPDATE open_deliveries SET state = ${STATE_BY_DUE_TIME}, due_at = greatest(due_at, now())
      WHERE id = ANY(ARRAY(
        SELECT id FROM open_deliveries WHERE id = ANY(ARRAY(
          SELECT front FROM lines WHERE ordered AND state = 'in_line' AND NOT overflows AND NOT has_earlier
            AND ($4 OR lane <> ALL(${LANES_WITH_LEASED_ROWS}))
        )) FOR NO KEY UPDATE SKIP LOCKED
      ))
      RETURNING id, state
    )
    SELECT account_id AS "accountId", encode(uuid_send(lane), 'hex') AS lane, ordered,
      ordered AND has_unplaced AND overflows AS more,
      has_claimable OR (coalesce(t.state, l.state) = 'ready' AND lease_token IS NULL) IS TRUE AS claimable
    FROM lines AS l LEFT JOIN turned AS t ON t.id = l.front`,
);

export interface AdvancedLine extends LaneKey {
  /** If false, its endpoint is no longer ordered and nothing was moved. */
  ordered: boolean;
  /** It has more rows to line up than one call takes. */
  more: boolean;
  /** A claim would get something: the row that has the turn, or a test send. */
  claimable: boolean;
}

/**
 * Whoever moves a line holds its lock, and so sees all that the last one did. The holder passes over locked rows and
 * never waits for one, so the lock may be taken after those of deliveries.
 */
function lockLines(tx: Transaction, lanes: readonly LaneKey[]): void {
  const locks = [...new Set(lanes.map(({ lane }) => parseInt(lane.slice(-3), 16) % 1024))].sort((a, b) => a - b);
  tx.send({
    name: 'lock-lines',
    text: `SELECT count(pg_advisory_xact_lock(${LINE_LOCKS}, lock)) FROM unnest($1::int[]) AS lock`,
    values: [arrayOf('int', locks)],
  });
}

export function rowsPerLane(lanes: readonly LaneKey[]): number {
  return Math.max(LEAST_ROWS_PER_LANE, Math.ceil(ROWS_AT_ONCE / lanes.length));
}

/**
 * Puts the new rows of these lanes in line, and gives each front the turn unless an earlier delivery is still outside
 * the line or a request is in flight. `turnJustEnded` says that this transaction ends the attempt of each lane's last
 * front, which spares the search for requests from before the endpoint was ordered.
 */
export function advanceLines(
  tx: Transaction,
  lanes: readonly LaneKey[],
  { turnJustEnded }: { turnJustEnded: boolean },
): Promise<AdvancedLine[]> {
  const rows = lanes.map(({ accountId, lane }) => ({ account_id: accountId, lane }));
  lockLines(tx, lanes);
  tx.send(lineUp(rows, rowsPerLane(lanes)));
  return tx.query<AdvancedLine>(giveTurns(rows, rowsPerLane(lanes), turnJustEnded));
}

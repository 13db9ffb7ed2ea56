import type { FactFilter } from '#event-store';
import { arrayOf, bulk, type Session } from '#platform';
import { DELIVERIES, NO_ENDPOINT } from '../store/delivery-rows.js';
import type { LaneKey } from './find-lanes.js';
import { HELD_BY_CLAIM } from './leases.js';
import { STATES_BY_LANE, type OpenState } from './open-state.js';

/** Counting stops here, so that it takes the same time however long a backlog is. */
export const MOST_WAITING_COUNTED = 10_000;

export interface Waiting {
  /** Deliveries with an attempt to come or in flight, up to `MOST_WAITING_COUNTED`. */
  count: number;
  /** When the first of them is due. It lies in the past if that one is in flight or waits for a slot. */
  nextAttemptAt: Date | null;
}

function firstDue(state: OpenState): string {
  return `(
    SELECT due_at FROM open_deliveries
    WHERE state = '${state}' AND account_id = r.account_id AND lane = r.lane AND uncounted IS NULL
    ORDER BY due_at LIMIT $3
  )`;
}

// A delivery that waits in line has no time of its own: it goes after the front.
const selectWaiting = bulk(
  'count-waiting',
  { account_id: 'text', lane: 'uuid' },
  ({ rows }) => `
    SELECT encode(uuid_send(lane), 'hex') AS lane, least(sum(count), $3)::int AS count, min(due_at) AS "nextAttemptAt"
    FROM (
      SELECT r.lane, queued.* FROM ${rows}, LATERAL (
        SELECT count(due_at), min(due_at) AS due_at FROM (${STATES_BY_LANE.map(firstDue).join(' UNION ALL ')}) AS due
      ) AS queued
      UNION ALL
      SELECT r.lane, behind.count, NULL FROM ${rows}, LATERAL (
        SELECT count(*) FROM (
          SELECT FROM open_deliveries WHERE lane = r.lane AND place IS NOT NULL AND state = 'in_line' ORDER BY place LIMIT $3
        ) AS line
      ) AS behind
      UNION ALL
      SELECT d.lane, 1, d.due_at FROM claims AS c, LATERAL ${HELD_BY_CLAIM} AS d
      WHERE d.state = 'leased' AND d.due_at IS NOT NULL AND d.uncounted IS NULL
        AND (d.lane IN (SELECT unnest($2::uuid[]))) IS TRUE
    ) AS parts GROUP BY parts.lane`,
);

/** What waits in each of these lanes, by lane. The count of a lane stops at `most`. */
export async function countWaiting(
  session: Session,
  lanes: readonly LaneKey[],
  most: number = MOST_WAITING_COUNTED,
): Promise<Map<string, Waiting>> {
  if (lanes.length === 0) return new Map();
  const keys = lanes.map(({ accountId, lane }) => ({ account_id: accountId, lane }));
  const rows = await session.query<Waiting & { lane: string }>(selectWaiting(keys, most));
  return new Map(rows.map(({ lane, ...waiting }) => [lane, waiting]));
}

/**
 * A `streamTest` that leaves out the deliveries that go elsewhere than to these endpoints, where null stands for
 * messages' own URLs. A delivery whose row is missing is let through.
 */
export function goesTo(endpointIds: readonly (string | null)[]): NonNullable<FactFilter<string>['streamTest']> {
  return {
    sql: (stream, ids) => `(
      SELECT endpoint_id IN (SELECT unnest(${ids}::uuid[])) FROM ${DELIVERIES} AS d WHERE id = right(${stream}, 32)::uuid LIMIT 1
    ) IS NOT FALSE`,
    value: arrayOf(
      'uuid',
      endpointIds.map((id) => id ?? NO_ENDPOINT),
    ),
  };
}

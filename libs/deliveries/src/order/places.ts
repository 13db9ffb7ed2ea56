import { positionOfLatest } from '#event-store';
import { deliveryId } from '../store/load-deliveries.js';

/*
 * The open deliveries of an ordered endpoint, test sends aside, form its line. Their rows are written like any others,
 * so that nothing which records or changes a delivery needs to know of order. `advanceLines` then gives each a `place`
 * and the state 'in_line', which is in no index that a poll reads. The one with the lowest place is the front: it gets
 * the turn, that is, an ordinary state again. From an ordered lane a claim takes only that row and test sends, and that
 * alone keeps the order.
 */

/**
 * SQL for the place that history gives a row of `open_deliveries`. Positions are in commit order, which ids and times
 * are not. A finished delivery is open only because of a manual retry, so it joined the line when that was asked for.
 * A row whose events are missing comes first, where its claim reports the damage.
 */
export function placeOf(row: string): string {
  const joinedBy = `CASE WHEN ${row}.status IN ('pending', 'retrying') THEN 'DeliveryRequested' ELSE 'RetryRequested' END`;
  return `coalesce(${positionOfLatest(deliveryId(`${row}.id`), joinedBy)}, 0)`;
}

/** The row at the front of a lane's line, if it has one, as a FROM item. */
export function frontOf(lane: string): string {
  return `(
    SELECT id, state, place, lease_token FROM open_deliveries WHERE lane = ${lane} AND place IS NOT NULL
    ORDER BY place LIMIT 1
  )`;
}

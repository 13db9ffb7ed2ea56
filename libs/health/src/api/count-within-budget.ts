import { countWaiting, MOST_WAITING_COUNTED, type LaneKey } from '#deliveries';
import type { Session } from '#platform';

/** How many deliveries one round may count, over all its lanes. */
const ROWS_A_ROUND = 30_000;

export interface LaneCount {
  count: number;
  /** Counting stopped before the end of the lane, or just at it. */
  capped: boolean;
}

/**
 * What waits in each lane, in a time that does not depend on the backlog. The lanes share a budget evenly. Those that
 * use up their share get a second budget among themselves, so a few long lanes stand out from many short ones.
 */
export async function countWithinBudget(session: Session, lanes: readonly LaneKey[]): Promise<Map<string, LaneCount>> {
  const counts = new Map<string, LaneCount>();
  let left = lanes;
  let countedUpTo = 0;
  for (let round = 0; round < 2 && left.length > 0; round++) {
    const most = Math.min(MOST_WAITING_COUNTED, Math.ceil(ROWS_A_ROUND / left.length));
    if (most <= countedUpTo) break;
    for (const [lane, { count }] of await countWaiting(session, left, most)) {
      counts.set(lane, { count, capped: count >= most });
    }
    left = left.filter(({ lane }) => counts.get(lane)?.capped);
    countedUpTo = most;
  }
  return counts;
}

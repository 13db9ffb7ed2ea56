import { countWaiting, MOST_WAITING_COUNTED, type LaneKey } from '#deliveries';
import type { Session } from '#platform';

/** How many deliveries each round may count, over all its lanes. */
const BUDGET = { first: 40_000, second: 30_000 };
/** The second round takes so few lanes that it can count this many times as far in each. */
const LEAST_DEEPENING = 4;

export interface LaneCount {
  count: number;
  /** Counting stopped before the end of the lane, or just at it. */
  capped: boolean;
}

function shareOf(budget: number, lanes: readonly LaneKey[]): number {
  return Math.min(MOST_WAITING_COUNTED, Math.ceil(budget / lanes.length));
}

/**
 * What waits in each lane, in a time that does not depend on the backlog. The lanes share a budget evenly. The first of
 * those that use up their share get a second budget among themselves, so long lanes stand out from many short ones.
 */
export async function countWithinBudget(session: Session, lanes: readonly LaneKey[]): Promise<Map<string, LaneCount>> {
  const counts = new Map<string, LaneCount>();
  const countUpTo = async (some: readonly LaneKey[], most: number): Promise<void> => {
    for (const [lane, { count }] of await countWaiting(session, some, most)) {
      counts.set(lane, { count, capped: count >= most });
    }
  };
  const share = shareOf(BUDGET.first, lanes);
  await countUpTo(lanes, share);
  const long = lanes.filter(({ lane }) => counts.get(lane)?.capped);
  const deepened = long.slice(0, Math.ceil(BUDGET.second / (share * LEAST_DEEPENING)));
  if (share < MOST_WAITING_COUNTED) await countUpTo(deepened, shareOf(BUDGET.second, deepened));
  return counts;
}

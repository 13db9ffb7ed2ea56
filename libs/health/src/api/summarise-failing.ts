import { ACCOUNTS } from '#accounts';
import type { LaneKey } from '#deliveries';
import { arrayOf, type Session } from '#platform';
import { countWithinBudget } from './count-within-budget.js';
import { FAILING } from './failing-rows.js';
import {
  MOST_ACCOUNTS_SHOWN,
  MOST_GROUPS_SHOWN,
  type FailingCause,
  type FailingGroup,
  type FailingSummary,
} from './failing-summary.dto.js';

/** When more destinations than this fail, the largest groups are ranked, and by some of their destinations. */
const MOST_DESTINATIONS_COUNTED = 1500;

type Group = Omit<FailingGroup, 'waiting' | 'waiting_capped' | 'first_accounts' | 'accounts'> & {
  /** The account and the lane of its first destinations, in the same order. */
  account_ids: string[];
  lanes: string[];
  accounts: number;
};

const SELECT_CAUSES = `
  SELECT last_error, count(*)::int AS destinations FROM ${FAILING} AS f GROUP BY 1 ORDER BY 2 DESC, 1`;

const SELECT_GROUPS = `
  SELECT origin, last_error, last_status_code, destinations, failing_since,
    (SELECT count(DISTINCT id)::int FROM unnest(account_ids) AS id) AS accounts,
    account_ids[:$1] AS account_ids, lanes[:$1] AS lanes
  FROM (
    SELECT origin, last_error, last_status_code, count(*)::int AS destinations, min(failing_since) AS failing_since,
      array_agg(account_id) AS account_ids, array_agg(id) AS lanes
    FROM ${FAILING} AS f GROUP BY 1, 2, 3 ORDER BY destinations DESC, failing_since LIMIT $1
  ) AS largest`;

/** The first destination of each group, then the second of each, and so on. */
function lanesToCount(groups: readonly Group[]): LaneKey[] {
  return groups
    .flatMap(({ lanes, account_ids }) =>
      lanes.map((lane, rank) => ({ rank, lane, accountId: account_ids[rank] ?? '' })),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_DESTINATIONS_COUNTED);
}

export async function summariseFailing(session: Session): Promise<FailingSummary> {
  void [ACCOUNTS, arrayOf];
  const causes = await session.query<FailingCause>(SELECT_CAUSES);
  const found = await session.query<Group>(SELECT_GROUPS, [MOST_DESTINATIONS_COUNTED]);
  for (const group of found) group.lanes = group.lanes.map((lane) => lane.replaceAll('-', ''));
  const counts = await countWithinBudget(session, lanesToCount(found));
  const groups = found
    .map(({ lanes, account_ids, ...group }): FailingGroup => {
      const counted = lanes.flatMap((lane) => counts.get(lane) ?? []);
      return {
        ...group,
        first_accounts: [...new Set(account_ids)].slice(0, MOST_ACCOUNTS_SHOWN).map((id) => ({ id, name: null })),
        waiting: counted.reduce((total, { count }) => total + count, 0),
        waiting_capped: counted.length < group.destinations || counted.some(({ capped }) => capped),
      };
    })
    .sort((a, b) => b.waiting - a.waiting)
    .slice(0, MOST_GROUPS_SHOWN);
  return { destinations: causes.reduce((total, { destinations }) => total + destinations, 0), causes, groups };
}

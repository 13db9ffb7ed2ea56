import { ACCOUNTS } from '#accounts';
import type { LaneKey } from '#deliveries';
import type { Session } from '#platform';
import { countWithinBudget, type LaneCount } from './count-within-budget.js';
import { FAILING } from './failing-rows.js';
import {
  MOST_ACCOUNTS_SHOWN,
  MOST_GROUPS_SHOWN,
  type FailingCause,
  type FailingGroup,
  type FailingSummary,
} from './failing-summary.dto.js';

/** When more destinations than this fail, only the largest groups are ranked, and by some of their destinations. */
const MOST_DESTINATIONS_COUNTED = 1000;
const SHARE_OF_A_GROUP = MOST_DESTINATIONS_COUNTED / 10;

interface Group extends Pick<FailingGroup, 'origin' | 'last_error' | 'last_status_code' | 'destinations' | 'accounts'> {
  failing_since: string;
  /** The accounts and the lanes of its first destinations, in the same order. */
  account_ids: string[];
  lanes: string[];
}

// Only the groups that are kept get their arrays: making them for all would take most of the time in a wide outage.
const SELECT_SUMMARY = `
  WITH failing AS MATERIALIZED (
    SELECT id, account_id, origin, last_error, coalesce(last_status_code, 0) AS status, failing_since FROM ${FAILING} AS f
  ), causes AS (
    SELECT last_error, count(*) AS destinations FROM failing GROUP BY 1 ORDER BY 2 DESC, 1
  ), largest AS (
    SELECT origin, last_error, status FROM failing GROUP BY 1, 2, 3 ORDER BY count(*) DESC, min(failing_since) LIMIT $1
  ), groups AS (
    SELECT origin, last_error, nullif(status, 0) AS last_status_code, count(*) AS destinations,
      count(DISTINCT account_id) AS accounts, min(failing_since) AS failing_since,
      (array_agg(account_id))[:$1] AS account_ids, (array_agg(id))[:$1] AS lanes
    FROM failing WHERE ((origin, last_error, status) IN (TABLE largest)) IS TRUE
    GROUP BY origin, last_error, status ORDER BY destinations DESC, failing_since
  )
  SELECT (SELECT coalesce(json_agg(c), '[]') FROM causes AS c) AS causes,
    (SELECT coalesce(json_agg(g), '[]') FROM groups AS g) AS groups`;

function lanesOf({ lanes, account_ids }: Group): LaneKey[] {
  return lanes.map((lane, i) => ({ lane: lane.replaceAll('-', ''), accountId: account_ids[i] ?? '' }));
}

/** The largest groups come first. One of them gets more than its share only if the others leave room. */
function lanesToCount(groups: readonly Group[]): LaneKey[] {
  const lanes = groups.map(lanesOf);
  const withinShare = lanes.flatMap((ofGroup) => ofGroup.slice(0, SHARE_OF_A_GROUP));
  const beyond = lanes.flatMap((ofGroup) => ofGroup.slice(SHARE_OF_A_GROUP));
  return [...withinShare, ...beyond].slice(0, MOST_DESTINATIONS_COUNTED);
}

/** Its accounts have no names yet. They come in the order of their backlogs. */
function withBacklog(group: Group, counts: ReadonlyMap<string, LaneCount>): FailingGroup {
  const { origin, last_error, last_status_code, destinations, accounts } = group;
  const counted = lanesOf(group)
    .flatMap(({ lane, accountId }) => {
      const found = counts.get(lane);
      return found ? { accountId, ...found } : [];
    })
    .sort((a, b) => b.count - a.count);
  const accountIds = [...new Set([...counted.map(({ accountId }) => accountId), ...group.account_ids])].slice(
    0,
    MOST_ACCOUNTS_SHOWN,
  );
  return {
    origin,
    last_error,
    last_status_code,
    destinations,
    accounts,
    first_accounts: accountIds.map((id) => ({ id, name: null })),
    failing_since: new Date(group.failing_since),
    waiting: counted.reduce((total, { count }) => total + count, 0),
    waiting_capped: counted.length < destinations || counted.some(({ capped }) => capped),
  };
}

async function nameAccounts(session: Session, groups: readonly FailingGroup[]): Promise<void> {
  const accounts = groups.flatMap((group) => group.first_accounts);
  const rows = await session.query<{ id: string; name: string | null }>(
    `SELECT id, name FROM ${ACCOUNTS} AS a WHERE id = ANY($1::text[])`,
    [accounts.map(({ id }) => id)],
  );
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  for (const account of accounts) account.name = names.get(account.id) ?? null;
}

/** All failing destinations by cause, and the groups with the most waiting. */
export async function summariseFailing(session: Session): Promise<FailingSummary> {
  const [found] = await session.query<{ causes: FailingCause[]; groups: Group[] }>(SELECT_SUMMARY, [
    MOST_DESTINATIONS_COUNTED,
  ]);
  if (!found?.groups.length) return { destinations: 0, causes: [], groups: [] };
  const counts = await countWithinBudget(session, lanesToCount(found.groups));
  const groups = found.groups
    .map((group) => withBacklog(group, counts))
    .sort((a, b) => b.waiting - a.waiting)
    .slice(0, MOST_GROUPS_SHOWN);
  await nameAccounts(session, groups);
  const { causes } = found;
  return { destinations: causes.reduce((total, { destinations }) => total + destinations, 0), causes, groups };
}

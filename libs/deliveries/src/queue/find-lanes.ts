import { ACCOUNTS, ENDPOINTS } from '#accounts';
import { bulk, type Database } from '#platform';
import type { DestinationType } from '#sender';
import { IS_CLAIMABLE } from './open-state.js';

export interface LaneKey {
  accountId: string;
  lane: string;
}

/** A lane with work ready, and the versions of the settings that its attempts must use. */
export interface ReadyLane extends LaneKey {
  accountVersion: number;
  /** Null in a lane of URLs that messages named. */
  endpointVersion: number | null;
}

/** Everything that signing and addressing need, still sealed. */
export interface LaneRoute extends ReadyLane {
  origin: string;
  /** The endpoint's secrets if it has its own, and otherwise the account's. */
  secret: Buffer;
  previousSecret: Buffer | null;
  previousExpiresAt: Date | null;
  /** The account's private keys. Null while its public-key signatures are off. */
  signingKey: Buffer | null;
  previousSigningKey: Buffer | null;
  /** Always the account's, where `previousExpiresAt` may be the endpoint's. */
  previousKeyExpiresAt: Date | null;
  url: Buffer | null;
  headers: Buffer | null;
  tls: Buffer | null;
  auth: Buffer | null;
  /** Null in a lane of URLs that messages named. */
  type: DestinationType | null;
  template: Buffer | null;
  aws: Buffer | null;
  rateLimit: number | null;
  /** Its account or endpoint was paused when this was read. A pause that begins later changes a version. */
  paused: boolean;
  ordered: boolean;
}

const VERSIONS = `
  encode(uuid_send(q.lane), 'hex') AS lane, a.id AS "accountId",
  a.version AS "accountVersion", e.version AS "endpointVersion"`;

const IS_OPEN = 'e.enabled IS NOT FALSE AND NOT a.closed';
const IS_PAUSED = 'a.paused OR e.paused IS TRUE';

// LIMIT keeps each of these a lookup by key, whatever the planner thinks of the tables' sizes.
const SETTINGS = `
  CROSS JOIN LATERAL (SELECT * FROM ${ACCOUNTS} AS a WHERE id = q.account_id LIMIT 1) AS a
  LEFT JOIN LATERAL (SELECT * FROM ${ENDPOINTS} AS e WHERE id = q.lane LIMIT 1) AS e ON true`;

export interface FoundLane extends ReadyLane {
  open: boolean;
  /** In a walk: counts from 1 within its account. */
  rank?: number;
  /** Among the newest: the id of its newest ready delivery, in a form that sorts by time. */
  newestId?: string;
}

/** Lanes with work ready: the next `limit` of a walk through all of them, or those of the `limit` newest deliveries. */
export function findReadyLanes(
  database: Database,
  from: LaneKey | 'newest',
  limit: number,
  perAccount: number = limit,
): Promise<FoundLane[]> {
  return from === 'newest' ? lanesOfNewest(database, limit) : walkLanes(database, from, limit, perAccount);
}

/** Newest last. Ids begin with their time, so this reads `count` rows at the end of the primary key. */
function lanesOfNewest(database: Database, count: number): Promise<FoundLane[]> {
  return database.run({
    name: 'find-newest-lanes',
    text: `
      SELECT ${VERSIONS}, ${IS_OPEN} AS open, q.newest AS "newestId"
      FROM (
        SELECT account_id, lane, max(id::text COLLATE "C") AS newest
        FROM (SELECT account_id, lane, id, state, lease_token FROM open_deliveries ORDER BY id DESC LIMIT $1) AS latest
        WHERE ${IS_CLAIMABLE} GROUP BY account_id, lane
      ) AS q ${SETTINGS} ORDER BY q.newest`,
    values: [count],
  });
}

/**
 * Up to `limit` lanes after `after`, in order, and at most `perAccount` of one account. It hops from lane
 * to lane, so a backlog costs it nothing.
 */
function walkLanes(database: Database, after: LaneKey, limit: number, perAccount: number): Promise<FoundLane[]> {
  const first = (account: string, lane: string): string => `
    SELECT account_id, lane FROM open_deliveries WHERE ${IS_CLAIMABLE} AND (account_id, lane) > (${account}, ${lane})
    ORDER BY account_id, lane LIMIT 1`;
  return database.run({
    name: 'find-ready-lanes',
    text: `
      WITH RECURSIVE hop AS (
        SELECT *, 1 AS rank FROM (${first('$1', '$2')}) AS start
        UNION ALL
        SELECT next.*, CASE WHEN next.account_id = hop.account_id THEN hop.rank + 1 ELSE 1 END
        FROM hop, LATERAL (
          ${first('hop.account_id', `CASE WHEN hop.rank < $4 THEN hop.lane ELSE '${'f'.repeat(32)}' END`)}
        ) AS next
      )
      SELECT ${VERSIONS}, ${IS_OPEN} AS open, q.rank
      FROM (SELECT * FROM hop LIMIT $3) AS q ${SETTINGS} ORDER BY q.account_id, q.lane`,
    values: [after.accountId, after.lane, limit, perAccount],
  });
}

const selectRoutes = bulk(
  'load-routes',
  { account_id: 'text', lane: 'uuid' },
  ({ rows }) => `
    SELECT ${VERSIONS}, coalesce(e.origin, q.origin) AS origin, coalesce(e.secret, a.secret) AS secret,
      CASE WHEN e.secret IS NULL THEN a.previous_secret ELSE e.previous_secret END AS "previousSecret",
      CASE WHEN e.secret IS NULL THEN a.previous_expires_at ELSE e.previous_expires_at END AS "previousExpiresAt",
      a.signing_key AS "signingKey", a.previous_signing_key AS "previousSigningKey",
      a.previous_expires_at AS "previousKeyExpiresAt", e.url, e.headers, e.tls, e.auth, e.type, e.template, e.aws,
      e.rate_limit AS "rateLimit", ${IS_PAUSED} AS paused, e.ordered IS TRUE AS ordered
    FROM ${rows} CROSS JOIN LATERAL (
      SELECT * FROM open_deliveries WHERE ${IS_CLAIMABLE} AND account_id = r.account_id AND lane = r.lane LIMIT 1
    ) AS q ${SETTINGS}
    WHERE ${IS_OPEN}`,
);

/** The routes of those lanes that have work ready and are open. */
export function loadRoutes(database: Database, lanes: readonly LaneKey[]): Promise<LaneRoute[]> {
  return database.run(selectRoutes(lanes.map(({ accountId, lane }) => ({ account_id: accountId, lane }))));
}

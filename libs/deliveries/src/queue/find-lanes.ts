import { arrayOf, type Database } from '#platform';

/** A lane with work ready, and the versions of the settings that its attempts must use. */
export interface ReadyLane {
  lane: string;
  accountVersion: number;
  /** Null in a lane of URLs that messages named. */
  endpointVersion: number | null;
}

/** Everything that signing and addressing need, still sealed. */
export interface LaneRoute extends ReadyLane {
  accountId: string;
  origin: string;
  secret: Buffer;
  previousSecret: Buffer | null;
  previousExpiresAt: Date | null;
  url: Buffer | null;
  urlSha256: string | null;
  headers: Buffer | null;
  rateLimit: number | null;
}

const VERSIONS = `
  encode(uuid_send(q.lane), 'hex') AS lane, a.version AS "accountVersion", e.version AS "endpointVersion"`;

// LIMIT keeps each of these a lookup by key, whatever the planner thinks of the tables' sizes.
const SETTINGS = `
  CROSS JOIN LATERAL (SELECT * FROM accounts WHERE id = q.account_id LIMIT 1) AS a
  LEFT JOIN LATERAL (SELECT * FROM endpoints WHERE id = q.lane LIMIT 1) AS e ON true`;

/** Up to `limit` lanes after `afterLane`, in order. It hops from lane to lane, so a backlog costs it nothing. */
export function findReadyLanes(
  database: Database,
  afterLane: string,
  limit: number,
): Promise<(ReadyLane & { open: boolean })[]> {
  return database.run({
    name: 'find-ready-lanes',
    text: `
      WITH RECURSIVE hop AS (
        (SELECT lane, account_id FROM queue WHERE state = 'ready' AND lane > $1 ORDER BY lane LIMIT 1)
        UNION ALL
        SELECT next.* FROM hop, LATERAL (
          SELECT lane, account_id FROM queue WHERE state = 'ready' AND lane > hop.lane ORDER BY lane LIMIT 1
        ) AS next
      )
      SELECT ${VERSIONS}, e.enabled IS NOT FALSE AS open
      FROM (SELECT * FROM hop LIMIT $2) AS q ${SETTINGS} ORDER BY q.lane`,
    values: [afterLane, limit],
  });
}

/** The routes of those lanes that have work ready and are open. */
export function loadRoutes(database: Database, lanes: readonly string[]): Promise<LaneRoute[]> {
  return database.run({
    name: 'load-routes',
    text: `
      SELECT ${VERSIONS}, a.id AS "accountId", coalesce(e.origin, q.origin) AS origin, a.secret,
        a.previous_secret AS "previousSecret", a.previous_expires_at AS "previousExpiresAt",
        e.url, e.url_sha256 AS "urlSha256", e.headers, e.rate_limit AS "rateLimit"
      FROM unnest($1::uuid[]) AS wanted (lane)
      CROSS JOIN LATERAL (SELECT * FROM queue WHERE state = 'ready' AND lane = wanted.lane LIMIT 1) AS q ${SETTINGS}
      WHERE e.enabled IS NOT FALSE`,
    values: [arrayOf('uuid', lanes)],
  });
}

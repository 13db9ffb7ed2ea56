import type { Session } from '#platform';
import { hashAt } from './tiles.js';

/**
 * `leafOf` and `leafHash` in SQL. Hashing where the rows are takes a fraction of the CPU of fetching them, and none of
 * it from the thread that sends webhooks. An export is checked with the TypeScript, which holds the two together.
 * `to_char` has no sign for a year before 1, so such a time is left out, and matches nothing that was signed.
 */
const LEAF_HASH = `sha256('\\x00'::bytea || convert_to(concat(
  '{"position":', position, ',"stream":', to_json(stream), ',"version":', version, ',"type":', to_json(type),
  ',"account_id":', coalesce(to_json(account_id), 'null'), ',"occurred_at":"',
  CASE WHEN occurred_at >= '0001-01-01Z' THEN to_char(occurred_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') END,
  '","actor":', to_json(actor), ',"data":', data, '}'
), 'UTF8'))`;

export interface HashedEvent {
  readonly position: number;
  readonly hash: Buffer;
}

/** The leaf hashes of the first `limit` events after one position and up to another, as the rows are now. */
export async function hashEvents(session: Session, after: number, upTo: number, limit: number): Promise<HashedEvent[]> {
  const [row] = await session.query<{ positions: number[] | null; hashes: Buffer }>({
    name: 'hash-events',
    text: `SELECT json_agg(position ORDER BY position) AS positions, string_agg(hash, '' ORDER BY position) AS hashes
           FROM (
             SELECT position, ${LEAF_HASH} AS hash FROM events
             WHERE position > $1 AND position <= $2 ORDER BY position LIMIT $3
           ) AS page`,
    values: [after, upTo, limit],
  });
  return row?.positions?.map((position, i) => ({ position, hash: hashAt(row.hashes, i) })) ?? [];
}

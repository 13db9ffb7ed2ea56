import { ACCOUNTS, ALERTS_ACCOUNT, ENDPOINTS } from '#accounts';
import type { Session } from '#platform';

/**
 * Every customer's destination that fails now, as a FROM item that needs an alias. Endpoints and accounts are checked as
 * well, so that a destination leaves at once when it is disabled, deleted or closed.
 */
export const FAILING = `(
  SELECT h.id, coalesce(h.account_id, e.account_id) AS account_id, h.account_id IS NULL AS is_endpoint,
    coalesce(h.origin, e.origin) COLLATE "C" AS origin, h.failing_since, h.last_error, h.last_error_message, h.last_status_code
  FROM destination_health AS h LEFT JOIN ${ENDPOINTS} AS e ON e.id = h.id
  WHERE h.failing_since IS NOT NULL AND (h.expires_at IS NULL OR h.expires_at > now())
    AND coalesce(
      e.enabled,
      h.account_id <> '${ALERTS_ACCOUNT}' AND h.account_id NOT IN (SELECT id FROM ${ACCOUNTS} AS a WHERE closed)
    )
)`;

/** The lanes of the destinations that fail now at this origin and for this cause. */
export async function findFailingLanes(
  session: Session,
  { origin, error, status_code }: { origin?: string; error?: string; status_code?: number },
): Promise<Set<string>> {
  const rows = await session.query<{ lane: string }>(
    `SELECT encode(uuid_send(id), 'hex') AS lane FROM ${FAILING} AS f
     WHERE origin = coalesce($1, origin) AND last_error = coalesce($2, last_error)
       AND ($3::int IS NULL OR last_status_code = $3)`,
    [origin, error, status_code],
  );
  return new Set(rows.map(({ lane }) => lane));
}

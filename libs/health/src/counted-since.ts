import { ACCOUNTS, ENDPOINTS } from '#accounts';

/**
 * Of a row `h` of destination_health: the time from which its failures count towards an alert or disabling. That is the
 * start of its streak, or the end of its last pause if that came later. It is null while the destination is paused, and
 * once its account is closed.
 */
export const COUNTED_SINCE = `(
  SELECT greatest(h.failing_since, a.pause_ended_at, e.pause_ended_at)
  FROM (SELECT) AS always
  LEFT JOIN LATERAL (SELECT * FROM ${ENDPOINTS} AS e WHERE id = h.id LIMIT 1) AS e ON true
  CROSS JOIN LATERAL (SELECT * FROM ${ACCOUNTS} AS a WHERE id = coalesce(h.account_id, e.account_id) LIMIT 1) AS a
  WHERE NOT a.paused AND NOT a.closed AND e.paused IS NOT TRUE
)`;

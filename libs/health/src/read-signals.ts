import { DELIVERIES } from '#deliveries';
import { positionsWithin } from '#event-store';
import type { Session } from '#platform';
import type { SignalKind } from './health.js';

/** An event that bears on an endpoint's health. */
export interface Signal {
  kind: SignalKind;
  at: Date;
  endpointId: string;
  accountId: string;
  origin: string;
  /** For an attempt, its delivery's id. */
  stream: string;
}

// An attempt counts only while its endpoint is enabled and still has the URL that the attempt went to.
// LIMIT and OFFSET keep each lateral step a lookup by key.
const READ_SIGNALS = `
  WITH failures AS MATERIALIZED (
    SELECT position, occurred_at, stream, p.id AS endpoint_id,
      CASE type WHEN 'AttemptFailed' THEN 'failed' ELSE 'exhausted' END AS kind
    FROM events AS e,
      LATERAL (SELECT endpoint_id FROM ${DELIVERIES} AS d WHERE id = right(e.stream, 32)::uuid LIMIT 1) AS d,
      LATERAL (SELECT id, url_sha256 FROM endpoints WHERE id = d.endpoint_id AND enabled LIMIT 1) AS p
    WHERE type IN ('AttemptFailed', 'DeliveryFailed') AND ${positionsWithin('$1', '$2')} AND (SELECT strpos(data, '"source":"test"') = 0 FROM events WHERE stream = e.stream AND version = 1)
      AND CASE type
        WHEN 'AttemptFailed' THEN strpos(data, p.url_sha256) > 0 AND strpos(data, '"free":true') = 0
        ELSE strpos(data, 'retries_exhausted') > 0 AND (SELECT strpos(data, p.url_sha256) > 0 FROM events WHERE stream = e.stream AND version = e.version - 1)
      END
  ), successes AS (
    SELECT position, occurred_at, stream, p.id AS endpoint_id, 'succeeded' AS kind
    FROM (SELECT endpoint_id FROM failures UNION SELECT endpoint_id FROM endpoint_health) AS troubled,
      LATERAL (SELECT id, account_id, url_sha256 FROM endpoints WHERE id = troubled.endpoint_id AND enabled LIMIT 1) AS p,
      LATERAL (
        SELECT position, occurred_at, stream FROM events
        WHERE account_id = p.account_id AND ${positionsWithin('$1', '$2')}
          AND type = 'AttemptSucceeded' AND strpos(data, p.url_sha256) > 0
        OFFSET 0
      ) AS e
    WHERE (SELECT endpoint_id FROM ${DELIVERIES} AS d WHERE id = right(e.stream, 32)::uuid) = p.id
  ), changes AS (
    SELECT position, occurred_at, stream, right(stream, 32)::uuid AS endpoint_id,
      CASE type WHEN 'EndpointDeleted' THEN 'deleted' ELSE 'restarted' END AS kind
    FROM events
    WHERE type IN ('EndpointUpdated', 'EndpointEnabled', 'EndpointDisabled', 'EndpointDeleted')
      AND ${positionsWithin('$1', '$2')} AND (type <> 'EndpointUpdated' OR strpos(data, '"url_sha256":') > 0)
  ), marked AS (
    SELECT *, (lag(kind) OVER stretch = kind AND lead(kind) OVER stretch = kind) IS TRUE AS repeats
    FROM (TABLE failures UNION ALL TABLE successes UNION ALL TABLE changes) AS signals
    WINDOW stretch AS (PARTITION BY endpoint_id ORDER BY position)
  )
  SELECT kind, occurred_at AS at, 'ep_' || encode(uuid_send(endpoint_id), 'hex') AS "endpointId",
    account_id AS "accountId", origin, stream
  FROM marked, LATERAL (SELECT account_id, origin FROM endpoints WHERE id = marked.endpoint_id LIMIT 1) AS p
  WHERE NOT repeats ORDER BY position`;

/**
 * The signals among those positions, in order; of a stretch of one kind, only the first and the last. Successes are
 * sought only for endpoints in trouble, so traffic to the others costs nothing here. Abandoned attempts and failed
 * test sends are no signal: the first are our fault, and the second someone's experiment.
 */
export function readSignals(session: Session, after: number, upTo: number): Promise<Signal[]> {
  return session.query({ name: 'read-health-signals', text: READ_SIGNALS, values: [after, upTo] });
}

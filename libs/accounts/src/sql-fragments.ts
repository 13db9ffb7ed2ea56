// What other libraries may read of this one's tables. Each is a FROM item that needs an alias: `FROM ${ENDPOINTS} AS e`.
// They are plain selections, so Postgres merges them into the outer query and uses the tables' indexes.

/**
 * What sending needs of an account. `version` changes with its name and secrets, and `routing_version` with any of
 * its endpoints. The secrets are sealed.
 */
export const ACCOUNTS = `(
  SELECT id, version, routing_version, secret, previous_secret, previous_expires_at FROM accounts
)`;

/**
 * True a minute after an endpoint was disabled or deleted. By then every command that saw it enabled has ended,
 * so nothing more can be added to its backlog.
 */
export const BACKLOG_IS_FINAL = `draining_since < now() - interval '1 minute'`;

/**
 * Every endpoint, deleted ones too; those are never `enabled`. `url` and `headers` are sealed, and `url_sha256` is hex.
 * `cancelling_backlog` is true from disabling or deleting until `markBacklogCancelled`, which takes effect only once
 * `backlog_is_final` is true.
 */
export const ENDPOINTS = `(
  SELECT id, account_id, version, url, headers, origin, url_sha256, rate_limit, enabled,
    deleted_at IS NOT NULL AS deleted, draining_since IS NOT NULL AS cancelling_backlog,
    (${BACKLOG_IS_FINAL}) IS TRUE AS backlog_is_final
  FROM endpoints
)`;

/** Every URL that an endpoint has had, its present one too, until erasure. `url` is sealed, with its password masked. */
export const ENDPOINT_URLS = '(SELECT endpoint_id, url_sha256, url FROM endpoint_urls)';

import { OPTIONS } from './options/options.js';

// What other libraries may read of this one's tables. Each is a FROM item that needs an alias: `FROM ${ENDPOINTS} AS e`.
// They are plain selections, so Postgres merges them into the outer query and uses the tables' indexes.

/** Of an account or an endpoint. A pause is over at its `until`, a moment before the event that says so. */
const IS_PAUSED = '(paused AND (paused_until IS NULL OR paused_until > now()))';

/** `pause_ended_at` is when the last pause ended, or the one in force will. It is null if neither is known. */
const PAUSE_COLUMNS = `${IS_PAUSED} AS paused, coalesce(paused_until, resumed_at) AS pause_ended_at`;

/**
 * The row's version, mixed with the time of its last change. A database that went back in time hands out the same
 * versions again, and a process must not take what it cached before for what the database holds now.
 */
const VERSION = `(version + (date_part('epoch', updated_at) * 1000)::bigint % 2000000000)::int`;
/** Saving the same OAuth client again changes only its sealed bytes, and cached tokens must end with them. */
const AUTH_SEAL = `coalesce(('x' || left(encode(sha256(auth), 'hex'), 7))::bit(28)::int, 0)`;

/**
 * What sending needs of an account. `version` changes with every change to the account, and `routing_version` with its
 * pause, its closing and any of its endpoints. The secrets and keys are sealed, and the keys are null while
 * public-key signatures are off. Nothing may be sent for one that is `closed`.
 */
export const ACCOUNTS = `(
  SELECT id, name, ${VERSION} AS version, routing_version, secret, previous_secret, previous_expires_at,
    CASE WHEN public_key_signatures THEN signing_key END AS signing_key,
    CASE WHEN public_key_signatures THEN previous_signing_key END AS previous_signing_key,
    ${PAUSE_COLUMNS}, closed_at IS NOT NULL AS closed
  FROM accounts
)`;

/**
 * True a minute after an endpoint was disabled or deleted. By then every command that saw it enabled has ended,
 * so nothing more can be added to its backlog.
 */
export const BACKLOG_IS_FINAL = `draining_since < now() - interval '1 minute'`;

/**
 * Every endpoint, deleted ones too; those are never `enabled`. It has a column for each option. `url`, the secrets
 * and some options are sealed, and `url_sha256` is hex. Where `secret` is null, the account's signs.
 * `cancelling_backlog` is true from disabling or deleting until `markBacklogCancelled`, which takes effect only once
 * `backlog_is_final` is true. `paused` is its own pause, whatever its account has.
 */
export const ENDPOINTS = `(
  SELECT id, account_id, ${VERSION} # ${AUTH_SEAL} AS version, url, origin, url_sha256, enabled,
    ${Object.keys(OPTIONS).join(', ')}, secret, previous_secret, previous_expires_at, ${PAUSE_COLUMNS},
    deleted_at IS NOT NULL AS deleted, draining_since IS NOT NULL AS cancelling_backlog,
    (${BACKLOG_IS_FINAL}) IS TRUE AS backlog_is_final
  FROM endpoints
)`;

/** Every URL that an endpoint has had, its present one too, until erasure. `url` is sealed, with its password masked. */
export const ENDPOINT_URLS = '(SELECT endpoint_id, url_sha256, url FROM endpoint_urls)';

/** The pauses in force, read from small indexes. `endpoint_id` is null for that of a whole account. */
export const PAUSES = `(
  SELECT id AS account_id, NULL::uuid AS endpoint_id, paused_until FROM accounts WHERE ${IS_PAUSED}
  UNION ALL
  SELECT account_id, id, paused_until FROM endpoints WHERE ${IS_PAUSED} AND deleted_at IS NULL
)`;

/** The accounts that have a `payload_retention`, read from a small index. */
export const OWN_RETENTIONS = `(
  SELECT id AS account_id, payload_retention FROM accounts WHERE payload_retention IS NOT NULL
)`;

import pg from 'pg';
import type { ServerFacts } from './server-facts.js';

/** What a connection is about to be used for. */
export type Purpose = 'read' | 'list' | 'prepared list' | 'transaction';

/** Triggers refuse the writes of a process that gives another, or none. */
export const STORAGE_FORMAT = 3;

/** Values as SQL, by the name of the Postgres setting. */
type SessionSettings = Record<string, string>;

/** How values and SQL text are written. `pg` itself asks for UTF-8 when it connects. */
const FORMATS: SessionSettings = {
  DateStyle: `'ISO, MDY'`,
  TimeZone: `'UTC'`,
  IntervalStyle: 'postgres',
  bytea_output: 'hex',
  extra_float_digits: '1',
  standard_conforming_strings: 'on',
  array_nulls: 'on',
};

/**
 * A statement whose caller has given up ends, and a process that freezes inside a transaction loses its locks. Only
 * `tcp_user_timeout` ends a backend that is stuck writing a large result to such a process.
 */
const DEADLINES: SessionSettings = {
  statement_timeout: `'10s'`,
  idle_in_transaction_session_timeout: `'5s'`,
  tcp_user_timeout: `'10s'`,
};

const KEPT_PLANS: SessionSettings = {
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  plan_cache_mode: 'force_generic_plan',
};

const PLANNER: Record<Purpose, SessionSettings> = {
  read: { enable_seqscan: 'on', enable_bitmapscan: 'on', plan_cache_mode: 'auto' },
  // Where most rows of a table are one account's, Postgres would read all of it for each walk of a list's index.
  list: { enable_seqscan: 'off', enable_bitmapscan: 'off', plan_cache_mode: 'auto' },
  'prepared list': KEPT_PLANS,
  // Transactions reach rows by key. A table can go from empty to huge faster than its statistics follow, so a plan
  // made while it was small must still use the index.
  transaction: KEPT_PLANS,
};

/** Everything that the service relies on, whatever the defaults of the server, the database and the role. */
function reliedOn(server: ServerFacts, embedded: boolean): SessionSettings {
  return {
    ...(!embedded && DEADLINES),
    ...FORMATS,
    search_path: pg.escapeIdentifier(server.schema),
    'pdfrelay.storage_format': String(STORAGE_FORMAT),
    lock_timeout: '0',
    jit: 'off',
    ...(server.version >= 17 && { transaction_timeout: '0' }),
    // Every other level writes to the local disk first, and says how long the operator wants to wait for replicas.
    ...(server.commitsLazily && { synchronous_commit: 'on' }),
  };
}

function set(scope: 'SESSION' | 'LOCAL', settings: SessionSettings): string {
  return Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = ${value};`)
    .join('');
}

/** Run once on a direct connection. */
export function setUpSession(server: ServerFacts, embedded: boolean): string {
  return set('SESSION', {
    ...reliedOn(server, embedded),
    default_transaction_isolation: `'read committed'`,
    idle_session_timeout: '0',
  });
}

/** Run on a direct connection when its purpose changes. */
export const SET_PLANNER: Record<Purpose, string> = {
  read: set('SESSION', PLANNER.read),
  list: set('SESSION', PLANNER.list),
  'prepared list': set('SESSION', PLANNER['prepared list']),
  transaction: set('SESSION', PLANNER.transaction),
};

/**
 * A pooler may give each transaction another server session, and shares it with others: no setting may outlast it.
 * `SET` takes no snapshot, so the caller's first statement may still choose another isolation level.
 */
export function beginThroughPooler(server: ServerFacts, purpose: Purpose): string {
  return `BEGIN ISOLATION LEVEL READ COMMITTED;${set('LOCAL', { ...reliedOn(server, false), ...PLANNER[purpose] })}`;
}

/** For the program's own queries within a migration. They are written for these plans, as when they run live. */
export const PLAN_BY_INDEX = set('LOCAL', PLANNER.list);

/** A migration takes as long as it needs. It loses its locks only when its process stops talking for a minute. */
export function migrationSettings(server: ServerFacts, embedded: boolean): string {
  return set('LOCAL', {
    transaction_isolation: `'read committed'`,
    ...reliedOn(server, embedded),
    ...PLANNER.read,
    ...(!embedded && { statement_timeout: '0', idle_in_transaction_session_timeout: `'60s'` }),
  });
}

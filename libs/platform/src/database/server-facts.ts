import type pg from 'pg';
import { SettingError } from '../errors.js';
import { greetingProcessId } from './pg-internals.js';

const OLDEST_POSTGRES = 14;

/** What a new connection finds at its other end. */
export interface ServerFacts {
  /** The major version. */
  version: number;
  encoding: string;
  /** No pooler is in between, so a setting of the session lasts as long as the connection. */
  direct: boolean;
  readOnly: boolean;
  /** The server would confirm a commit before it is on disk. */
  commitsLazily: boolean;
  /** The first schema of the search path that has the service's tables, or else the one to create them in. */
  schema: string;
}

/** In a transaction, so that a short `statement_timeout` can be lifted without leaving a setting behind in a pooler. */
const READ_FACTS = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL statement_timeout = 0;
  SELECT current_setting('server_version_num')::int / 10000 AS version,
    current_setting('server_encoding') AS encoding,
    pg_backend_pid() AS pid,
    current_setting('transaction_read_only')::bool AS "readOnly",
    current_setting('synchronous_commit') = 'off' AS "commitsLazily",
    coalesce(
      (SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
       WHERE pg_class.oid = to_regclass('encryption_check')),
      current_schema(), 'public') AS schema;
  COMMIT`;

export async function readServerFacts(client: pg.ClientBase): Promise<ServerFacts> {
  // Several statements in one text give one result each.
  const results = [await client.query<Omit<ServerFacts, 'direct'> & { pid: number }>(READ_FACTS)].flat();
  const [row] = results.flatMap(({ rows }) => rows);
  if (!row) throw new Error('the server did not describe itself');
  const { pid, ...facts } = row;
  return { ...facts, direct: pid === greetingProcessId(client) };
}

export function requireUsableServer({ version, encoding }: Pick<ServerFacts, 'version' | 'encoding'>): void {
  if (version < OLDEST_POSTGRES) {
    throw new SettingError(`DATABASE_URL must lead to Postgres ${OLDEST_POSTGRES} or newer, not ${version}`);
  }
  if (encoding !== 'UTF8') {
    throw new SettingError(`DATABASE_URL must name a database with encoding UTF8, not ${encoding}`);
  }
}

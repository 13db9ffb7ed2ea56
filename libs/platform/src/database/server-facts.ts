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
  /** The schema that has the service's tables, or else the one to create them in. */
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
      current_schema(), 'public') AS schema,
    ARRAY(
      SELECT nspname::text FROM pg_class AS c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relname = 'encryption_check' AND has_table_privilege(c.oid, 'SELECT') ORDER BY 1
    ) AS "installedIn";
  COMMIT`;

type Row = Omit<ServerFacts, 'direct'> & { pid: number; installedIn: string[] };

/** `namedSchema` takes the place of the search path. */
export async function readServerFacts(client: pg.ClientBase, namedSchema: string | null): Promise<ServerFacts> {
  // Several statements in one text give one result each.
  const results = [await client.query<Row>(READ_FACTS)].flat();
  const [row] = results.flatMap(({ rows }) => rows);
  if (!row) throw new Error('the server did not describe itself');
  const { pid, installedIn, ...facts } = row;
  const schema = namedSchema ?? facts.schema;
  const [elsewhere] = installedIn;
  // A second, empty set of tables would lose every account, and send what Kafka still holds once more.
  if (elsewhere !== undefined && !installedIn.includes(schema)) {
    throw new SettingError(
      `DATABASE_URL leads to the schema "${schema}", but the service's tables are in "${elsewhere}": ` +
        `give it schema=${encodeURIComponent(elsewhere)}, or use another database or role for a second installation`,
    );
  }
  return { ...facts, schema, direct: pid === greetingProcessId(client) };
}

export function requireUsableServer({ version, encoding }: Pick<ServerFacts, 'version' | 'encoding'>): void {
  if (version < OLDEST_POSTGRES) {
    throw new SettingError(`DATABASE_URL must lead to Postgres ${OLDEST_POSTGRES} or newer, not ${version}`);
  }
  if (encoding !== 'UTF8') {
    throw new SettingError(`DATABASE_URL must name a database with encoding UTF8, not ${encoding}`);
  }
}

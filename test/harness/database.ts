import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { onCleanUp } from './cleanup.js';

export interface TestDatabase {
  name: string;
  url: string;
  /** Runs on a connection of its own, so it works across restarts of the server. */
  query<Row = any>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** A name that no other test uses: for a database, role, topic, consumer group or account. */
export function uniqueName(prefix: string): string {
  return `${prefix}_${randomBytes(6).toString('hex')}`;
}

/** A connection that the test holds, for example to keep a lock. It is closed at clean-up. */
export async function connect(url: string): Promise<pg.Client> {
  const client = await open(url);
  onCleanUp(() => client.end());
  return client;
}

async function open(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000 });
  // Tests stop servers on purpose; the query in progress reports it.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

export async function sql<Row = any>(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = await open(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database on the shared Postgres, dropped at clean-up; or on the test's own server, which takes it along. */
export async function createDatabase(ownServerUrl?: string, template = 'template0'): Promise<TestDatabase> {
  const serverUrl = ownServerUrl ?? process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error("There is no Postgres for tests. Guard the test with lacks('postgres').");
  const name = uniqueName('pdfrelay_test');
  await sql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  if (!ownServerUrl) onCleanUp(() => sql(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`));
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { name, url, query: (text, values) => sql(url, text, values) };
}

/** A copy of a migrated database, which saves a server the migrations. Outside a run of the tests, an empty one. */
export function createMigratedDatabase(): Promise<TestDatabase> {
  return createDatabase(undefined, process.env.TEST_TEMPLATE_DATABASE);
}

/** How many other sessions wait for a lock that this one holds. */
export async function waitingFor(holder: pg.Client): Promise<number> {
  const waiting = 'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))';
  return (await holder.query(waiting)).rows.length;
}

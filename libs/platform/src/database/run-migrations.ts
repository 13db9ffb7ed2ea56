import pg from 'pg';
import { MigrationExecutor, type DataSource, type QueryRunner } from 'typeorm';
import { errorMessage, SettingError } from '../errors.js';
import { DatabaseConnection } from './connection.js';
import { lockOwnTables } from './lock-own-tables.js';
import { RefoldMigration } from './refold-migration.js';
import { revokePublicAccess, type TableAccess } from './revoke-public-access.js';
import { migrationSettings } from './session-settings.js';
import { isOutage, postgresError, unavailable } from './sql-errors.js';

const MIGRATION_LOCK = 0x70646672;
const INSUFFICIENT_PRIVILEGE = '42501';
const SIGN_OF_LIFE_MS = 5000;

/**
 * Without this, the statement of a process that was killed runs to its end, and keeps its locks until then. Postgres
 * refuses the setting on systems that cannot tell when a client is gone.
 */
const STOP_WITH_THE_CLIENT = `
  DO $$ BEGIN
    SET LOCAL client_connection_check_interval = '1s';
  EXCEPTION WHEN invalid_parameter_value THEN NULL;
  END $$`;

/** Logical replication copies the rows of TypeORM's table, but not the sequence that numbers them. */
const CATCH_UP_SEQUENCE = `
  DO $$ BEGIN
    IF to_regclass('migrations') IS NOT NULL THEN
      PERFORM setval(pg_get_serial_sequence('migrations', 'id'), max(id)) FROM migrations;
    END IF;
  END $$`;

export interface MigrationProgress {
  /** Null while waiting for another process that is migrating, or is using the tables. */
  migration: string | null;
  /** 0 when the migration starts. It is reported again every few seconds until it ends. */
  seconds: number;
}

/** TypeORM's names end in the 13 digits of a timestamp. */
function timestampOf(name: string): number {
  return Number(name.slice(-13));
}

/** The names of the migrations that have yet to run. Throws if the database has had one that this version lacks. */
export async function pendingMigrations(
  dataSource: DataSource,
  query: <Row>(text: string) => Promise<Row[]>,
): Promise<string[]> {
  const [table] = await query<{ found: boolean }>(`SELECT to_regclass('migrations') IS NOT NULL AS found`);
  const done = table?.found
    ? (await query<{ name: string }>('SELECT name FROM migrations')).map(({ name }) => name)
    : [];
  const known = dataSource.migrations.map((migration) => migration.name ?? migration.constructor.name);
  // A row from before our first migration belongs to another application that shares the table.
  const first = Math.min(...known.map(timestampOf));
  const unknown = done.find((name) => !known.includes(name) && timestampOf(name) >= first);
  if (unknown) {
    throw new SettingError(
      `The database's schema is newer than this version, which does not know the migration ${unknown}: ` +
        'run the newer version, or restore a backup from before the upgrade',
    );
  }
  return known.filter((name) => !done.includes(name));
}

async function withSignsOfLife(work: Promise<unknown>, report: (seconds: number) => void): Promise<void> {
  const startedAt = performance.now();
  const timer = setInterval(() => report(Math.round((performance.now() - startedAt) / 1000)), SIGN_OF_LIFE_MS);
  await work.finally(() => clearInterval(timer));
}

/** `IF NOT EXISTS` would ask for the right to create one even when it is there. */
async function createSchema(runner: QueryRunner, schema: string): Promise<void> {
  const found = await runner.manager.query<unknown[]>('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (found.length === 0) await runner.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
}

async function runPending(
  runner: QueryRunner,
  schema: string,
  onProgress: (progress: MigrationProgress) => void,
): Promise<string[]> {
  const lock = runner.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  await withSignsOfLife(lock, (seconds) => onProgress({ migration: null, seconds }));
  // The process that held the lock may have been a newer version.
  if ((await pendingMigrations(runner.dataSource, (text) => runner.manager.query(text))).length === 0) return [];
  await withSignsOfLife(lockOwnTables(runner), (seconds) => onProgress({ migration: null, seconds }));
  await createSchema(runner, schema);
  await runner.query(CATCH_UP_SEQUENCE);
  const executor = new MigrationExecutor(runner.dataSource, runner);
  const pending = (await executor.getPendingMigrations()).sort(
    (a, b) => Number(a.instance instanceof RefoldMigration) - Number(b.instance instanceof RefoldMigration),
  );
  for (const migration of pending) {
    const report = (seconds: number): void => onProgress({ migration: migration.name, seconds });
    report(0);
    await withSignsOfLife(executor.executeMigration(migration), report);
  }
  return pending.map(({ name }) => name);
}

/**
 * One process at a time, in one transaction: a process that is killed leaves the schema as it was. Gives the names of
 * the migrations that it ran, and who may use the tables.
 */
export async function runMigrations(
  dataSource: DataSource,
  { embedded, onProgress }: { embedded: boolean; onProgress: (progress: MigrationProgress) => void },
): Promise<{ ran: string[]; access: TableAccess }> {
  const runner = dataSource.createQueryRunner();
  try {
    const { server } = await DatabaseConnection.of(runner);
    // TypeORM looks for its own table in this schema, whatever the search path is.
    dataSource.driver.schema = server.schema;
    await runner.startTransaction();
    await runner.query(migrationSettings(server, embedded));
    if (!embedded) await runner.query(STOP_WITH_THE_CLIENT);
    const ran = await runPending(runner, server.schema, onProgress);
    const access = await revokePublicAccess(runner);
    await runner.commitTransaction();
    return { ran, access };
  } catch (cause) {
    const isBroken = runner.isReleased;
    await runner.rollbackTransaction().catch(() => undefined);
    if (isBroken || isOutage(cause)) throw unavailable(cause);
    if (postgresError(cause)?.code !== INSUFFICIENT_PRIVILEGE) throw cause;
    throw new SettingError(
      `DATABASE_URL's role may not migrate (${errorMessage(cause)}): run "pdfrelay-webhooks migrate" as the owner`,
    );
  } finally {
    await runner.release();
  }
}

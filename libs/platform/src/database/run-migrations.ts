import { MigrationExecutor, type DataSource } from 'typeorm';
import { errorMessage, SettingError } from '../errors.js';
import { postgresError } from './sql-errors.js';

const MIGRATION_LOCK = 0x70646672;
const INSUFFICIENT_PRIVILEGE = '42501';

export async function pendingMigrations(dataSource: DataSource): Promise<string[]> {
  const [table] = await dataSource.query<{ found: boolean }[]>(`SELECT to_regclass('migrations') IS NOT NULL AS found`);
  const done = table?.found ? await dataSource.query<{ name: string }[]>('SELECT name FROM migrations') : [];
  return dataSource.migrations
    .map((migration) => migration.name ?? migration.constructor.name)
    .filter((name) => !done.some((row) => row.name === name));
}

/** All or nothing, one process at a time. Gives the names of those that it ran. */
export async function runMigrations(dataSource: DataSource): Promise<string[]> {
  if ((await pendingMigrations(dataSource)).length === 0) return [];
  try {
    return await dataSource.transaction(async (manager) => {
      await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      const ran = await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
      return ran.map((migration) => migration.name);
    });
  } catch (cause) {
    if (postgresError(cause)?.code !== INSUFFICIENT_PRIVILEGE) throw cause;
    throw new SettingError(
      `DATABASE_URL's role may not migrate (${errorMessage(cause)}): run "pdfrelay-webhooks migrate" as the owner`,
    );
  }
}

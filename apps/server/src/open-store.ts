import type { DataSource } from 'typeorm';
import { Log, openPostgres, pendingMigrations, runMigrations, SettingError, type Settings } from '#platform';
import { schema } from './schema.js';

export interface Store {
  dataSource: DataSource;
  /** The migrations that opening it ran. */
  migrated: string[];
  close: () => Promise<void>;
}

async function bringUpToDate(dataSource: DataSource, mayMigrate: boolean): Promise<string[]> {
  try {
    const [database] = await dataSource.query<{ server_encoding: string }[]>('SHOW server_encoding');
    if (database?.server_encoding !== 'UTF8') {
      throw new SettingError(`DATABASE_URL must name a database with encoding UTF8, not ${database?.server_encoding}`);
    }
    if (mayMigrate) return await runMigrations(dataSource);
    if ((await pendingMigrations(dataSource)).length === 0) return [];
    throw new SettingError('MIGRATE_ON_START is false and the schema is behind: run "pdfrelay-webhooks migrate" first');
  } finally {
    await dataSource.destroy();
  }
}

export async function openStore(
  settings: Settings,
  log: Log,
  mayMigrate: boolean = settings.migrateOnStart,
): Promise<Store> {
  const postgres = await openPostgres(settings, schema, log);
  try {
    const migrated = await bringUpToDate(await postgres.connect({ deadlines: false }), mayMigrate);
    const dataSource = await postgres.connect({ deadlines: true });
    const close = async (): Promise<void> => {
      if (dataSource.isInitialized) await dataSource.destroy();
      await postgres.close();
    };
    return { dataSource, migrated, close };
  } catch (error) {
    await postgres.close();
    throw error;
  }
}

/** Brings the schema up to date, and gives the names of the migrations that this took. */
export async function migrate(settings: Settings): Promise<string[]> {
  const store = await openStore(settings, new Log(settings.logLevel, 2), true);
  await store.close();
  return store.migrated;
}

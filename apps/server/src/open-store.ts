import type { DataSource } from 'typeorm';
import {
  Database,
  Log,
  openPostgres,
  pendingMigrations,
  requireWritable,
  runMigrations,
  SettingError,
  waitForDatabase,
  type MigrationProgress,
  type Postgres,
  type Settings,
  type TableAccess,
} from '#platform';
import { schema } from './schema.js';

/** How long a command that is meant to end waits for a database that is away. */
const COMMAND_PATIENCE_MS = 30_000;

export interface Store {
  dataSource: DataSource;
  /** The migrations that opening it ran. */
  migrated: string[];
  close: () => Promise<void>;
}

export interface StoreOptions {
  mayMigrate: boolean;
  /** Takes public access away even if no migration is pending, as after a restore. */
  alwaysRevoke?: boolean;
  /** False for a command that may only read, which works on a standby or a full disk too. */
  mustTakeWrites: boolean;
  onProgress: (progress: MigrationProgress) => void;
  /** By default, it is logged. */
  onAccess?: (access: TableAccess) => void;
}

export function logMigration(log: Log, { migration, seconds }: MigrationProgress): void {
  if (migration === null) log.info({ seconds }, 'waiting for another process to finish migrating');
  else log.info({ migration, seconds }, seconds === 0 ? 'migration started' : 'migration is still running');
}

function logAccess(log: Log, { revoked, kept }: TableAccess): void {
  if (revoked.length > 0) log.info({ roles: revoked }, "took the service's tables away from public roles");
  if (kept.length > 0) log.info({ roles: kept }, "roles other than their owner may use the service's tables");
}

async function migrateWithoutDeadline(
  postgres: Postgres,
  log: Log,
  { embedded }: Settings,
  { mayMigrate, onProgress, onAccess = (access) => logAccess(log, access) }: StoreOptions,
): Promise<string[]> {
  if (!mayMigrate) {
    throw new SettingError('MIGRATE_ON_START is false and the schema is behind: run "pdfrelay-webhooks migrate" first');
  }
  const dataSource = await postgres.connect({ deadlines: false });
  const { ran, access } = await runMigrations(dataSource, { embedded, onProgress }).finally(() => dataSource.destroy());
  onAccess(access);
  return ran;
}

/** One attempt. It throws an UnavailableError if a later one may succeed. */
export async function openStore(settings: Settings, log: Log, options: StoreOptions): Promise<Store> {
  const postgres = await openPostgres(settings, schema, log);
  let dataSource: DataSource | undefined;
  const close = async (): Promise<void> => {
    if (dataSource?.isInitialized) await dataSource.destroy();
    await postgres.close();
  };
  try {
    dataSource = await postgres.connect({ deadlines: true });
    const database = new Database(dataSource, settings);
    if (options.mustTakeWrites) await requireWritable(database);
    const pending = await pendingMigrations(dataSource, (text) => database.run({ text }));
    const hasWork = pending.length > 0 || options.alwaysRevoke;
    const migrated = hasWork ? await migrateWithoutDeadline(postgres, log, settings, options) : [];
    return { dataSource, migrated, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export function warnOfDatabaseUrl({ database }: Settings, log: Log): void {
  for (const warning of database?.warnings ?? []) log.warn({}, warning);
}

export function openStoreForCommand(
  settings: Settings,
  log: Log,
  options: Omit<StoreOptions, 'mustTakeWrites'>,
): Promise<Store> {
  warnOfDatabaseUrl(settings, log);
  const open = (): Promise<Store> => openStore(settings, log, { ...options, mustTakeWrites: false });
  return waitForDatabase(open, log, { patienceMs: settings.embedded ? 0 : COMMAND_PATIENCE_MS });
}

/** Brings the schema up to date, and gives the names of the migrations that this took. */
export async function migrate(
  settings: Settings,
  report?: Pick<StoreOptions, 'onProgress' | 'onAccess'>,
): Promise<string[]> {
  const log = new Log(settings.logLevel, process.stderr);
  report ??= { onProgress: (progress) => logMigration(log, progress) };
  const store = await openStoreForCommand(settings, log, { mayMigrate: true, alwaysRevoke: true, ...report });
  await store.close();
  return store.migrated;
}

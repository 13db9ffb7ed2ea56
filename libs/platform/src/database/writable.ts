import type { Database } from './database.js';
import { postgresError, ReadOnlyError } from './sql-errors.js';

const READ_STATE = `SELECT pg_is_in_recovery() AS standby, current_setting('transaction_read_only')::bool AS "readOnly"`;

/**
 * Makes Postgres write a temporary file of about 100 kB where the tables are, and remove it. Updating a row would
 * prove nothing: it fits into a page that is already on the disk.
 */
const USE_DISK_SPACE = `
  SET LOCAL work_mem = '64kB';
  SELECT set_config('temp_tablespaces', current_setting('default_tablespace'), true);
  SELECT count(*) FROM generate_series(1, 7000)`;
const TEMP_FILE_LIMIT_EXCEEDED = '53400';

/** Throws an UnavailableError that says why the database cannot take writes. It needs no table and no privilege. */
export async function requireWritable(database: Database, { checkDisk = true } = {}): Promise<void> {
  await database.transaction(async (tx) => {
    const [state] = await tx.query<{ standby: boolean; readOnly: boolean }>(READ_STATE);
    if (state?.standby) throw new ReadOnlyError('it is a standby, which is read-only');
    if (state?.readOnly) throw new ReadOnlyError('it is read-only, because default_transaction_read_only is on');
  });
  if (!checkDisk) return;
  try {
    await database.transaction((tx) => tx.send({ text: USE_DISK_SPACE }));
  } catch (error) {
    // A role that may not write temporary files can still write rows.
    if (!(error instanceof Error) || postgresError(error.cause)?.code !== TEMP_FILE_LIMIT_EXCEEDED) throw error;
  }
}

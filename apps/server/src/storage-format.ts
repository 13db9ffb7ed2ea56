import { SqlMigration } from '#platform';

/**
 * No request leaves without a claim, and nothing is recorded without an event. The others are written by background
 * work that appends none: the followers of history, the checkpoints and the archive.
 */
const GATES = ['claims', 'events', 'cursors', 'audit_checkpoint', 'archiver'];

/**
 * Every version's transactions force generic plans, which tells them from a person's SQL or a restore. Those of formats
 * 1 and 2 do not say which format they write.
 */
const IS_OLDER_PROCESS = `current_setting('pdfrelay.storage_format', true) IS DISTINCT FROM '3'
  AND current_setting('plan_cache_mode') = 'force_generic_plan'`;

class RefuseOlderProcesses1799000999900 extends SqlMigration {
  protected readonly sql = `
    CREATE FUNCTION refuse_older_process() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION 'the database has been upgraded to a newer storage format than this process knows: stop it, and run the new version'
        USING ERRCODE = 'object_not_in_prerequisite_state';
    END $$;
    ${GATES.map(
      (table) => `
        CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON ${table}
        FOR EACH STATEMENT WHEN (${IS_OLDER_PROCESS}) EXECUTE FUNCTION refuse_older_process();`,
    ).join('')}`;
}

export const storageFormatMigrations = [RefuseOlderProcesses1799000999900];

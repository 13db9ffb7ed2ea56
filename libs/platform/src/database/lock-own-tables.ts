import type { QueryRunner } from 'typeorm';
import { sqlMigrationsOf } from './sql-migration.js';

/**
 * Shuts other processes out of our tables until the migrations commit, so that none writes a row that has already been
 * copied. Taking all the locks first keeps a deadlock with such a process cheap: nothing is done yet, and it is retried.
 */
export async function lockOwnTables(runner: QueryRunner): Promise<void> {
  const names = sqlMigrationsOf(runner.dataSource).flatMap(({ createdTables }) => createdTables);
  await runner.query(`
    DO $$
    DECLARE
      tables text := (SELECT string_agg(to_regclass(name)::text, ', ') FROM unnest('{${names.join()}}'::text[]) AS name);
    BEGIN
      WHILE tables IS NOT NULL LOOP
        BEGIN
          EXECUTE 'LOCK TABLE ' || tables;
          EXIT;
        EXCEPTION WHEN deadlock_detected THEN NULL;
        END;
      END LOOP;
    END $$`);
}

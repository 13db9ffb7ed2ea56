import type { QueryRunner } from 'typeorm';
import type { Session } from './session.js';
import { PLAN_BY_INDEX } from './session-settings.js';
import { SqlMigration } from './sql-migration.js';

/** The transaction of a migration, for the program's own functions. */
export function sessionOf({ manager }: QueryRunner): Session {
  return {
    manager,
    query: (sql, values) =>
      typeof sql === 'string' ? manager.query(sql, values) : manager.query(sql.text, sql.values),
  };
}

/**
 * Fills derived rows by the program's own code, and then runs its SQL. That code knows only today's schema, so these
 * run after all other migrations, whatever their timestamps, and no other may depend on one.
 */
export abstract class RefoldMigration extends SqlMigration {
  protected abstract refold(session: Session): Promise<void>;

  override async up(runner: QueryRunner): Promise<void> {
    await runner.query(PLAN_BY_INDEX);
    await this.refold(sessionOf(runner));
    await super.up(runner);
  }
}

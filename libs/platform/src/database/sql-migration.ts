import type { DataSource, MigrationInterface, QueryRunner } from 'typeorm';

/** A forward-only migration: the way back is a restore, since undoing one could drop history. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly sql: string;

  get createdTables(): string[] {
    return this.sql.match(/(?<=CREATE TABLE )\w+/g) ?? [];
  }

  get droppedTables(): string[] {
    return (this.sql.match(/(?<=DROP TABLE )\w+(, \w+)*/g) ?? []).flatMap((names) => names.split(', '));
  }

  get createdFunctions(): string[] {
    return this.sql.match(/(?<=CREATE FUNCTION )\w+/g) ?? [];
  }

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('migrations are not reverted: restore a backup instead'));
  }
}

export function sqlMigrationsOf(dataSource: DataSource): SqlMigration[] {
  return dataSource.migrations.filter((migration) => migration instanceof SqlMigration);
}

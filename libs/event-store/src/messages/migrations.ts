import { SqlMigration } from '#platform';

class CreateArchiveMarks1798500005010 extends SqlMigration {
  protected readonly sql = `
    -- For each account, how many of its messages have left for the archive, and the highest position among them.
    CREATE TABLE archive_marks (
      account_id text COLLATE "C" PRIMARY KEY,
      position bigint NOT NULL,
      messages bigint NOT NULL
    );`;
}

export const messageMigrations = [CreateArchiveMarks1798500005010];

import { SqlMigration } from '#platform';

class CreateArchiveMarks1798500005010 extends SqlMigration {
  protected readonly sql = `
    -- For each account: how many events that begin a message have left for the archive, and their highest position.
    CREATE TABLE archive_marks (
      account_id text COLLATE "C" PRIMARY KEY,
      position bigint NOT NULL,
      message_count bigint NOT NULL
    );`;
}

export const messageMigrations = [CreateArchiveMarks1798500005010];

import { SqlMigration } from '#platform';

class CreateFeedKey1798500005000 extends SqlMigration {
  protected readonly sql = `
    -- The key that cursors are encrypted with, sealed. The first read of a feed makes it.
    CREATE TABLE feed_key (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      sealed bytea NOT NULL
    );`;
}

export const feedMigrations = [CreateFeedKey1798500005000];

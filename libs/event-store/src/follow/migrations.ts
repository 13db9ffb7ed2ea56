import { SqlMigration } from '#platform';

class CreateCursors1798300005000 extends SqlMigration {
  protected readonly sql = `
    -- The last event that each follower has dealt with. A row's lock lets one process follow at a time.
    CREATE TABLE cursors (
      name text COLLATE "C" PRIMARY KEY,
      position bigint NOT NULL
    );`;
}

export const followMigrations = [CreateCursors1798300005000];

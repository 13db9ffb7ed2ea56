import { SqlMigration } from '#platform';

class CreateArchive1798400009050 extends SqlMigration {
  protected readonly sql = `
    -- These two say which segments a reader can pass over. Ids and accounts are kept as 32-bit tags.
    CREATE TABLE segment_contents (
      segment integer PRIMARY KEY,
      oldest_at timestamptz NOT NULL,
      types text[] NOT NULL,
      account_tags integer[] NOT NULL
    );
    -- The ids with events in a segment, by the minute that they begin with. The arrays run in parallel.
    CREATE TABLE segment_ids (
      id_minute bigint NOT NULL,
      segment integer NOT NULL,
      id_tags integer[] NOT NULL,
      account_tags integer[] NOT NULL,
      PRIMARY KEY (id_minute, segment)
    );
    CREATE INDEX segment_ids_by_segment ON segment_ids (segment);

    CREATE TABLE archiver (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      holder uuid,
      held_until timestamptz,
      -- Why the last run failed; null if it did not.
      problem text
    );
    INSERT INTO archiver DEFAULT VALUES;`;
}

export const archiveMigrations = [CreateArchive1798400009050];

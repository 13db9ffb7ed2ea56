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

class IndexSegmentsByName1799000000720 extends SqlMigration {
  protected readonly sql = `
    -- The job and batch ids of the messages that begin in a segment, as 32-bit tags. A search reads one bucket.
    CREATE TABLE segment_names (
      bucket smallint NOT NULL,
      segment integer NOT NULL,
      name_tags integer[] NOT NULL,
      account_tags integer[] NOT NULL,
      PRIMARY KEY (bucket, segment)
    );
    -- False until the archiver has filled segment_names for a segment that is older than this table.
    ALTER TABLE segment_contents ADD has_names boolean NOT NULL DEFAULT false;
    CREATE INDEX segment_contents_without_names ON segment_contents (segment) WHERE NOT has_names;

    -- The segments that were missing or altered when they were last fetched.
    CREATE TABLE damaged_segments (segment integer PRIMARY KEY, cause text NOT NULL);`;
}

class DropArchiverLease1799100000002 extends SqlMigration {
  protected readonly sql = 'ALTER TABLE archiver DROP holder, DROP held_until';
}

export const archiveMigrations = [
  CreateArchive1798400009050,
  IndexSegmentsByName1799000000720,
  DropArchiverLease1799100000002,
];

import { SqlMigration } from '#platform';

class CreateArchivedStats1798400009010 extends SqlMigration {
  protected readonly sql = `
    -- What archived deliveries add to one minute's statistics, in the form of stats_changes.
    CREATE TABLE archived_stats (
      segment integer NOT NULL,
      minute timestamptz NOT NULL,
      account_ids text[] COLLATE "C" NOT NULL,
      endpoint_ids uuid[] NOT NULL,
      counters text[] NOT NULL,
      durations_ms integer[] NOT NULL,
      weights integer[] NOT NULL
    ) WITH (toast_tuple_target = 256);
    CREATE INDEX archived_stats_by_segment ON archived_stats (segment);
    CREATE INDEX archived_stats_by_time ON archived_stats (minute);`;
}

export const archiveMigrations = [CreateArchivedStats1798400009010];

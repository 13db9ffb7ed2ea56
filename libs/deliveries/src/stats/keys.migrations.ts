import { SqlMigration } from '#platform';

/** Logical replication needs a key to copy a deletion, and copies no sequence. */
class KeyStatsWithoutSequence1799000000100 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE archived_stats ADD nonce uuid NOT NULL DEFAULT gen_random_uuid(), ADD PRIMARY KEY (segment, nonce);
    DROP INDEX archived_stats_by_segment;

    -- The id, which is the time in microseconds, only orders the rows.
    ALTER TABLE stats_changes ALTER id DROP IDENTITY;
    ALTER TABLE stats_changes
      ALTER id SET DEFAULT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint,
      ADD nonce uuid NOT NULL DEFAULT gen_random_uuid(),
      DROP CONSTRAINT stats_changes_pkey,
      ADD PRIMARY KEY (id, nonce);`;
}

export const statsKeysMigrations = [KeyStatsWithoutSequence1799000000100];

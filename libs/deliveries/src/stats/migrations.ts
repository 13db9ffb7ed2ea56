import { RefoldMigration, SqlMigration, type Session } from '#platform';
import { recountWindow } from './recount-attempts.js';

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

/** Storage format 1 did not count attempts, and format 2 may not have finished counting those. */
class CountRemainingAttempts1799100000110 extends RefoldMigration {
  protected readonly sql = 'DROP TABLE attempt_recount';

  protected async refold(session: Session): Promise<void> {
    const [row] = await session.query<{ uncounted_before: Date }>('SELECT uncounted_before FROM attempt_recount');
    for (let end = row?.uncounted_before.getTime() ?? 0; end > 0;)
      end = (await recountWindow(session, end, true)).start;
  }
}

class DropTotalStatsTriggers1799100000900 extends SqlMigration {
  protected readonly sql = 'DROP FUNCTION add_to_total_stats, empty_total_stats CASCADE';
}

export const statsMigrations = [
  KeyStatsWithoutSequence1799000000100,
  CountRemainingAttempts1799100000110,
  DropTotalStatsTriggers1799100000900,
];

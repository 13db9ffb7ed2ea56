import { SqlMigration } from '#platform';

export class NameEveryOpenState1799100000100 extends SqlMigration {
  protected readonly sql = `
    DROP INDEX open_deliveries_ready, open_deliveries_waiting, open_deliveries_retries_by_lane;
    UPDATE open_deliveries SET state = 'leased' WHERE state IS NULL;
    ALTER TABLE open_deliveries ALTER state SET NOT NULL;

    -- A statement that asks for a state within a lane cannot use these two, and one that asks by time can use no other.
    CREATE INDEX open_deliveries_ready ON open_deliveries ((CASE WHEN state = 'ready' THEN due_at END))
      WHERE CASE WHEN state = 'ready' THEN due_at END IS NOT NULL;
    CREATE INDEX open_deliveries_waiting ON open_deliveries ((CASE WHEN state = 'waiting' THEN due_at END))
      WHERE CASE WHEN state = 'waiting' THEN due_at END IS NOT NULL;
    CREATE INDEX open_deliveries_retries_by_lane ON open_deliveries (account_id, lane, due_at) WHERE state = 'waiting';`;
}

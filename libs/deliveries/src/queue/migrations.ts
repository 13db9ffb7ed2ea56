import { SqlMigration } from '#platform';

class NameEveryOpenState1799100000100 extends SqlMigration {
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

class MarkOpenTestSends1799100000101 extends SqlMigration {
  protected readonly sql = `
    -- The rows of storage format 1 lack the mark.
    UPDATE open_deliveries AS d SET test_send = true WHERE test_send IS NULL AND NOT manual AND (
      SELECT strpos(data, '"source":"test"') > 0 FROM events
      WHERE stream = 'dlv_' || encode(uuid_send(d.id), 'hex') AND version = 1
    );`;
}

export const queueMigrations = [NameEveryOpenState1799100000100, MarkOpenTestSends1799100000101];

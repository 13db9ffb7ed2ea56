import { SqlMigration } from '#platform';

class AddPausedDeliveries1798400003000 extends SqlMigration {
  protected readonly sql = `
    -- True for the automatic attempt of a test send, which a pause lets through. Otherwise null, which takes no room.
    ALTER TABLE open_deliveries ADD COLUMN test_send boolean;

    -- The state 'paused': due, but out of its lane until its account and endpoint are no longer paused.
    CREATE INDEX open_deliveries_paused ON open_deliveries (account_id, lane, due_at) WHERE state = 'paused';`;
}

class IndexUnsuccessfulDeliveries1798400003001 extends SqlMigration {
  protected readonly sql = `
    -- For the bulk retry across accounts. A delivery that succeeded has no entry.
    CREATE INDEX finished_deliveries_unsuccessful ON finished_deliveries (id) WHERE status <> 'succeeded';`;
}

// Written out, because a migration must stay the same whatever counters are added later.
const COUNTERS = [
  'first_attempts_succeeded',
  'first_attempts_failed',
  'later_attempts_succeeded',
  'later_attempts_failed',
  'pending',
  'retrying',
  'succeeded',
  'failed',
  'cancelled',
];

function each(sql: (counter: string) => string): string {
  return COUNTERS.map(sql).join(', ');
}

class CreateTotalStats1798400003002 extends SqlMigration {
  protected readonly sql = `
    -- The sum of delivery_stats over all customers' accounts.
    CREATE TABLE total_stats (
      bucket timestamptz NOT NULL,
      ${each((counter) => `${counter} bigint NOT NULL`)},
      grain text COLLATE "C" NOT NULL,
      PRIMARY KEY (grain, bucket)
    ) WITH (fillfactor = 70);

    -- Triggers keep it, so that it also stays right while processes of the previous version still add to the rollups.
    -- The argument is 1 for rows that were added, and -1 for rows that were taken away.
    CREATE FUNCTION add_to_total_stats() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO total_stats AS t
      SELECT bucket, ${each((counter) => `sum(${counter}) * TG_ARGV[0]::int`)}, grain
      FROM changed WHERE account_id <> '@alerts' GROUP BY grain, bucket
      ON CONFLICT (grain, bucket) DO UPDATE SET ${each((counter) => `${counter} = t.${counter} + excluded.${counter}`)};
      RETURN NULL;
    END $$;
    CREATE TRIGGER total_of_inserted AFTER INSERT ON delivery_stats REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION add_to_total_stats('1');
    CREATE TRIGGER total_of_updated AFTER UPDATE ON delivery_stats REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION add_to_total_stats('1');
    CREATE TRIGGER total_of_replaced AFTER UPDATE ON delivery_stats REFERENCING OLD TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION add_to_total_stats('-1');
    CREATE TRIGGER total_of_deleted AFTER DELETE ON delivery_stats REFERENCING OLD TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION add_to_total_stats('-1');

    CREATE FUNCTION empty_total_stats() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      DELETE FROM total_stats;
      RETURN NULL;
    END $$;
    CREATE TRIGGER total_of_truncated AFTER TRUNCATE ON delivery_stats
      FOR EACH STATEMENT EXECUTE FUNCTION empty_total_stats();

    INSERT INTO total_stats SELECT bucket, ${each((counter) => `sum(${counter})`)}, grain
    FROM delivery_stats WHERE account_id <> '@alerts' GROUP BY grain, bucket;`;
}

export const operationsMigrations = [
  AddPausedDeliveries1798400003000,
  IndexUnsuccessfulDeliveries1798400003001,
  CreateTotalStats1798400003002,
];
